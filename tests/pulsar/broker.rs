//! The real broker, and another system that publishes to it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use jsonwebtoken::{EncodingKey, Header};
use laneway_test_support::{Client, Reply, free_ports};
use serde_json::json;
use tempfile::TempDir;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/peers/pulsar/run");
const KEY: &[u8] = b"a key that signs tokens only in this test";
pub const LARGEST_MESSAGE: usize = 200_000;

pub struct Broker {
    /// The first of four: plain, admin, bookie and TLS.
    port: u16,
    folder: TempDir,
    process: Option<Child>,
}

pub fn token_signed_with(key: &[u8]) -> String {
    jsonwebtoken::encode(&Header::default(), &json!({ "sub": "laneway" }), &EncodingKey::from_secret(key).unwrap())
        .unwrap()
}

pub fn token() -> String {
    token_signed_with(KEY)
}

impl Broker {
    pub fn start() -> Self {
        let mut broker = Self { port: free_ports(4), folder: tempfile::tempdir().unwrap(), process: None };
        let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=broker \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        let made = Command::new("openssl").args(request.split(' ')).current_dir(&broker.folder).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        fs::write(broker.folder.path().join("token.key"), KEY).unwrap();
        broker.launch();
        broker
    }

    pub fn launch(&mut self) {
        let (folder, tls_port, token) = (self.folder.path().display(), self.port + 3, token());
        let settings = format!(
            "maxMessageSize={LARGEST_MESSAGE}
            brokerServicePortTls={tls_port}
            tlsCertificateFilePath={folder}/certificate.pem
            tlsKeyFilePath={folder}/key.pem
            authenticationEnabled=true
            authenticationProviders=org.apache.pulsar.broker.authentication.AuthenticationProviderToken
            tokenSecretKey=file://{folder}/token.key
            brokerClientAuthenticationPlugin=org.apache.pulsar.client.impl.auth.AuthenticationToken
            brokerClientAuthenticationParameters=token:{token}"
        );
        let log = self.folder.path().join("log");
        let (output, admin) = (File::create(&log).unwrap(), self.admin());
        let mut command = Command::new(SCRIPT);
        command.arg(self.port.to_string()).env("DATA_DIR", self.folder.path().join("data")).env("SETTINGS", settings);
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        let process = self.process.insert(command.spawn().unwrap());
        // The first start downloads it.
        let limit = Instant::now() + Duration::from_secs(600);
        while !Reply::try_from(admin.request("GET", "/namespaces/public/default"))
            .is_ok_and(|reply| reply.status == 200)
        {
            let is_starting = process.try_wait().unwrap().is_none() && Instant::now() < limit;
            assert!(is_starting, "Pulsar did not start:\n{}", fs::read_to_string(&log).unwrap());
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            drop(process.kill());
            drop(process.wait());
        }
    }

    pub fn url(&self) -> String {
        format!("pulsar+ssl://127.0.0.1:{}", self.port + 3)
    }

    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join("certificate.pem")
    }

    pub fn admin(&self) -> Client {
        Client::new(&format!("http://127.0.0.1:{}/admin/v2", self.port + 1), &token())
    }

    /// Each batch is a compression, and messages one to a line.
    pub fn publish(&self, topic: &str, batches: &[[&str; 2]]) {
        let mut command = Command::new(SCRIPT);
        let output = command.args([&self.port.to_string(), "publish", &token(), topic]).args(batches.concat()).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

impl Drop for Broker {
    fn drop(&mut self) {
        self.kill();
    }
}
