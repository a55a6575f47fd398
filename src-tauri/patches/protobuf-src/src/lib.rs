//! Stands in for the `protobuf-src` crate, which takes minutes to compile `protoc`.

use std::path::PathBuf;

/// `PROTOC` is for a system that has no ready-made one.
pub fn protoc() -> PathBuf {
    let chosen = std::env::var_os("PROTOC").map(PathBuf::from);
    chosen.or_else(|| protoc_bin_vendored::protoc_bin_path().ok()).unwrap_or_else(|| "protoc".into())
}
