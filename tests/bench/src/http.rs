//! The least HTTP/1.1 client that will do. It shares the cores with the engine, so what it spends the engine loses.
//!
//! A connection is kept alive, and sends a request only when the last one has been answered.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use httparse::Status;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// An engine's REST API.
pub struct Endpoint {
    authority: String,
    base: String,
    /// The end of the request line, and the headers that never change.
    head: String,
}

impl Endpoint {
    pub fn new(url: &str, token: &str) -> Result<Self> {
        let rest = url.strip_prefix("http://").with_context(|| format!("{url} does not start with http://"))?;
        let (host, base) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let has_port = host.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        Ok(Self {
            authority: if has_port { host.into() } else { format!("{host}:80") },
            base: base.trim_end_matches('/').into(),
            head: format!(" HTTP/1.1\r\nHost: {host}\r\nAuthorization: Bearer {token}\r\n"),
        })
    }

    /// The same server, with paths that start at its root.
    pub fn root(&self) -> Self {
        Self { authority: self.authority.clone(), base: String::new(), head: self.head.clone() }
    }

    pub async fn connect(&self) -> Result<Connection<'_>> {
        let connecting = TcpStream::connect(&self.authority);
        let stream = connecting.await.with_context(|| format!("Nothing answers at {}", self.authority))?;
        stream.set_nodelay(true)?;
        let (request, reply, body, waits) = Default::default();
        Ok(Connection { endpoint: self, stream, request, reply, body, waits })
    }
}

pub struct Connection<'a> {
    endpoint: &'a Endpoint,
    stream: TcpStream,
    request: Vec<u8>,
    reply: Vec<u8>,
    body: Vec<u8>,
    /// How long each reply took.
    pub waits: Vec<Duration>,
}

impl Connection<'_> {
    /// A path comes in parts, so that an id goes into it with no formatting.
    pub async fn get(&mut self, path: &[&str]) -> Result<&[u8]> {
        self.begin("GET ", path);
        self.request.extend_from_slice(b"\r\n");
        self.exchange(200).await
    }

    pub async fn post_json(&mut self, path: &[&str], body: &[&str], status: u16) -> Result<&[u8]> {
        self.post(path, "application/json", body, status).await
    }

    pub async fn post(&mut self, path: &[&str], content_type: &str, body: &[&str], status: u16) -> Result<&[u8]> {
        self.begin("POST ", path);
        self.send(content_type, body, status).await
    }

    pub async fn put_json(&mut self, path: &[&str], body: &str) -> Result<&[u8]> {
        self.begin("PUT ", path);
        self.send("application/json", &[body], 200).await
    }

    async fn send(&mut self, content_type: &str, body: &[&str], status: u16) -> Result<&[u8]> {
        let length: usize = body.iter().map(|part| part.len()).sum();
        write!(self.request, "Content-Type: {content_type}\r\nContent-Length: {length}\r\n\r\n")?;
        body.iter().for_each(|part| self.request.extend_from_slice(part.as_bytes()));
        self.exchange(status).await
    }

    fn begin(&mut self, method: &str, path: &[&str]) {
        self.request.clear();
        for part in [method, &self.endpoint.base].iter().chain(path).chain([&self.endpoint.head.as_str()]) {
            self.request.extend_from_slice(part.as_bytes());
        }
    }

    async fn exchange(&mut self, expected: u16) -> Result<&[u8]> {
        let sent = Instant::now();
        self.stream.write_all(&self.request).await?;
        self.reply.clear();
        let reply = loop {
            self.reply.reserve(4096);
            let read = self.stream.read_buf(&mut self.reply).await?;
            ensure!(read > 0, "The engine closed the connection without answering {}", self.request_line());
            if let Some(reply) = parse(&self.reply, &mut self.body)? {
                break reply;
            }
        };
        self.waits.push(sent.elapsed());
        if reply.status != expected {
            let body = String::from_utf8_lossy(&self.body);
            bail!("{} answered {}, not {expected}: {body}", self.request_line(), reply.status);
        }
        if reply.closes {
            self.stream = self.endpoint.connect().await?.stream;
        }
        Ok(&self.body)
    }

    fn request_line(&self) -> String {
        String::from_utf8_lossy(&self.request).split(" HTTP/1.1").next().unwrap_or_default().into()
    }
}

#[derive(Debug, PartialEq)]
struct Reply {
    status: u16,
    /// Tomcat's default is to close a connection after 100 requests.
    closes: bool,
}

/// Reads a reply, and its body into `body`, or gives `None` if some of it has yet to arrive.
fn parse(bytes: &[u8], body: &mut Vec<u8>) -> Result<Option<Reply>> {
    let mut headers = [httparse::EMPTY_HEADER; 32];
    let mut head = httparse::Response::new(&mut headers);
    let Status::Complete(head_length) = head.parse(bytes)? else { return Ok(None) };
    let header = |name| head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|h| h.value);
    let mut rest = &bytes[head_length..];
    body.clear();
    if header("transfer-encoding").is_some() {
        loop {
            let chunk = httparse::parse_chunk_size(rest).ok().context("A chunk's size is unreadable")?;
            let Status::Complete((start, size)) = chunk else { return Ok(None) };
            let Some((chunk, after)) = rest[start..].split_at_checked(usize::try_from(size)?) else { return Ok(None) };
            let Some(next) = after.get("\r\n".len()..) else { return Ok(None) };
            body.extend_from_slice(chunk);
            rest = next;
            if size == 0 {
                break;
            }
        }
    } else if let Some(length) = header("content-length") {
        let Some(content) = rest.get(..str::from_utf8(length)?.parse()?) else { return Ok(None) };
        body.extend_from_slice(content);
    }
    let closes = header("connection").is_some_and(|value| value.eq_ignore_ascii_case(b"close"));
    Ok(Some(Reply { status: head.code.unwrap_or_default(), closes }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_counts_only_when_its_last_byte_has_arrived() {
        for (text, status, closes, content) in [
            ("HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\n[]", 200, false, "[]"),
            ("HTTP/1.1 204 \r\nConnection: close\r\n\r\n", 204, true, ""),
            (
                "HTTP/1.1 400 \r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{\"\r\n5\r\na\":1}\r\n0\r\n\r\n",
                400,
                false,
                "{\"a\":1}",
            ),
        ] {
            let mut body = Vec::new();
            for cut in 0..text.len() {
                assert_eq!(parse(&text.as_bytes()[..cut], &mut body).unwrap(), None, "{:?}", &text[..cut]);
            }
            assert_eq!(parse(text.as_bytes(), &mut body).unwrap(), Some(Reply { status, closes }));
            assert_eq!(body, content.as_bytes());
        }
    }
}
