import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.api.*;

/** Another system, with Pulsar's own client. Takes a token, a topic, then pairs of a compression and a batch's lines. */
public class Publish {
  public static void main(String[] args) throws Exception {
    var builder = PulsarClient.builder().serviceUrl(args[0]).authentication(AuthenticationFactory.token(args[1]));
    try (var client = builder.build()) {
      for (int at = 3; at < args.length; at += 2) {
        var settings = client.newProducer().topic(args[2]).compressionType(CompressionType.valueOf(args[at]));
        try (var producer = settings.compressionMinMsgBodySize(0).batchingMaxPublishDelay(1, TimeUnit.MINUTES).create()) {
          args[at + 1].lines().forEach(line -> producer.sendAsync(line.getBytes()));
          producer.flush();
        }
      }
    }
  }
}
