//! Throws away the rest of a body that was refused unread. Closing the connection on it instead would lose the
//! refusal for a client that is still sending, and break its next request.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::header;
use futures_util::{StreamExt, stream};

/// A smaller body has arrived by the time that it is refused.
const SMALL_BYTES: u64 = 4096;
const MAX_BYTES: usize = 64 << 20;
const PATIENCE: Duration = Duration::from_secs(5);

struct Rest(Option<BodyDataStream>);

impl Drop for Rest {
    fn drop(&mut self) {
        let Some((mut chunks, tasks)) = self.0.take().zip(tokio::runtime::Handle::try_current().ok()) else { return };
        tasks.spawn(tokio::time::timeout(PATIENCE, async move {
            let mut bytes = 0;
            while let Some(Ok(chunk)) = chunks.next().await.filter(|_| bytes < MAX_BYTES) {
                bytes += chunk.len();
            }
        }));
    }
}

pub fn drained_if_dropped(request: Request) -> Request {
    let is_small = request.body().size_hint().upper().is_some_and(|bytes| bytes <= SMALL_BYTES);
    // A client that asks first sends nothing once it is refused.
    if is_small || request.headers().contains_key(header::EXPECT) {
        return request;
    }
    request.map(|body| {
        Body::from_stream(stream::unfold(Rest(Some(body.into_data_stream())), async |mut rest| {
            let chunk = rest.0.as_mut()?.next().await;
            rest.0.take_if(|_| chunk.is_none());
            Some((chunk?, rest))
        }))
    })
}
