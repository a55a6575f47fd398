//! The console's own files. They hold no data, so they need no credentials.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "../../../ui/dist"]
#[allow_missing = true]
struct Files;

/// `ipc:` and `ipc.localhost` are how the desktop window reaches Tauri.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
    font-src 'self' data:; connect-src 'self' ipc: http://ipc.localhost; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn page() -> Response {
    let unbuilt = || {
        (StatusCode::NOT_FOUND, "This build has no console. Run `cargo xtask ui`, then build again.").into_response()
    };
    file("index.html", "no-cache").unwrap_or_else(unbuilt)
}

/// Vite names these after their content, so they never change.
pub async fn asset(Path(name): Path<String>) -> Response {
    let found = Some(name)
        .filter(|name| !name.contains(".."))
        .and_then(|name| file(&format!("assets/{name}"), "max-age=31536000, immutable"));
    found.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
}

fn file(name: &str, caching: &str) -> Option<Response> {
    let file = Files::get(name)?;
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    Some((headers, file.data.clone()).into_response())
}
