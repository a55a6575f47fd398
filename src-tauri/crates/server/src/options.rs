//! The command-line options that the desktop app and the server share.

use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// The folder that holds the store [default: "laneway" in the user's data folder, or "laneway-demo"]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The address to serve on [default: 127.0.0.1:8470, or 127.0.0.1:8471 for the demo]
    #[arg(long, value_name = "HOST:PORT", value_parser = resolve)]
    pub listen: Option<SocketAddr>,
    /// Run the demo: fictional requests, a role switcher and a clock that can be moved
    #[arg(long)]
    pub demo: bool,
    /// Declare that a TLS proxy stands before Laneway. Without it, only a loopback address can be served
    #[arg(long, env = "LANEWAY_BEHIND_PROXY", value_parser = clap::builder::BoolishValueParser::new())]
    pub behind_proxy: bool,
}

impl Options {
    pub fn folder(&self) -> PathBuf {
        let name = if self.demo { "laneway-demo" } else { "laneway" };
        self.data_dir.clone().unwrap_or_else(|| dirs::data_local_dir().unwrap_or_default().join(name))
    }

    /// The demo has a port of its own, so that a real system's messages never land in it.
    pub fn address(&self) -> SocketAddr {
        self.listen.unwrap_or((Ipv4Addr::LOCALHOST, if self.demo { 8471 } else { 8470 }).into())
    }
}

fn resolve(text: &str) -> Result<SocketAddr, String> {
    let addresses =
        text.to_socket_addrs().map_err(|cause| format!("expected HOST:PORT, such as 127.0.0.1:8470 ({cause})"))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| "the name has no address".into())
}
