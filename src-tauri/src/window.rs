//! The console's window: which pages it may show, and what they may ask of the desktop.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use serde_json::{Value, json};
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder};
use tauri_plugin_store::StoreExt;

use crate::placement;

const LABEL: &str = "console";

pub struct Console {
    window: WebviewWindow,
    /// Empty while the splash page shows.
    host: Arc<OnceLock<Url>>,
}

impl Console {
    /// Opens the window on the splash page.
    pub fn open(app: &AppHandle, demo: bool) -> Result<Self> {
        // The page may use this store, and may open no other.
        app.store("preferences.json")?;
        let (title, splash) =
            if demo { ("Laneway demo", "index.html#demo") } else { ("Laneway", "index.html#starting") };
        let host = Arc::new(OnceLock::new());
        let allowed = Arc::clone(&host);
        let builder = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::App(splash.into()))
            .title(title)
            .zoom_hotkeys_enabled(true)
            // Tauri's own handler would keep dropped files from the page.
            .disable_drag_drop_handler()
            .on_navigation(move |url| may_show(url, allowed.get()))
            .on_new_window(|_, _| NewWindowResponse::Deny);
        Ok(Self { window: placement::restore_and_track(app, builder)?, host })
    }

    /// Moves to the host's pages, and grants the console's capability to their origin alone.
    pub fn show(&self, host: Url) -> Result<()> {
        let mut capability: Value = serde_json::from_str(include_str!("../capabilities/console.json"))?;
        capability["remote"] = json!({ "urls": [origin_pattern(&host)] });
        self.window.add_capability(capability.to_string())?;
        let host = self.host.get_or_init(|| host);
        if self.window.get_webview_window(LABEL).is_some() {
            self.window.navigate(host.clone())?;
        }
        Ok(())
    }
}

/// Returns false when there is no window any more.
pub fn bring_to_front(app: &AppHandle) -> bool {
    app.get_webview_window(LABEL).is_some_and(|window| window.unminimize().and_then(|()| window.set_focus()).is_ok())
}

pub fn discard(app: &AppHandle) {
    if let Some(Err(error)) = app.get_webview_window(LABEL).map(|window| window.destroy()) {
        tracing::warn!("The window could not be closed: {error}");
    }
}

fn may_show(url: &Url, host: Option<&Url>) -> bool {
    match host {
        // The scheme is compared too because a blob has the origin of the page that made it.
        Some(host) => url.scheme() == host.scheme() && url.origin() == host.origin(),
        None => url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"),
    }
}

/// In a URL pattern a colon starts a placeholder, so those of an IPv6 address are escaped.
fn origin_pattern(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default().replace(':', r"\:");
    let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
    format!("{}://{host}{port}/*", url.scheme())
}

#[cfg(test)]
mod tests {
    use tauri::utils::url::UrlPattern;

    use super::*;

    fn url(text: &str) -> Url {
        text.parse().unwrap()
    }

    #[test]
    fn only_the_hosts_pages_may_be_shown_once_it_is_up() {
        let host = url("http://127.0.0.1:8470");
        assert!(may_show(&url("http://127.0.0.1:8470/#/requests/7"), Some(&host)));
        for other in [
            "http://127.0.0.1:8471/",
            "https://127.0.0.1:8470/",
            "http://127.0.0.1:8470@example.org/",
            "blob:http://127.0.0.1:8470/1f0c",
            "file:///tmp/dropped.html",
            "tauri://localhost/index.html",
        ] {
            assert!(!may_show(&url(other), Some(&host)), "{other}");
        }
        assert!(may_show(&url("tauri://localhost/index.html"), None));
        assert!(!may_show(&host, None));
    }

    #[test]
    fn the_capability_covers_exactly_the_hosts_origin() {
        for (host, other) in [
            ("http://127.0.0.1:8470", "http://127.0.0.1:847/"),
            ("http://127.0.0.1:80", "http://127.0.0.1:8470/"),
            ("http://[::1]:8470", "http://[::2]:8470/"),
        ] {
            let pattern: UrlPattern = origin_pattern(&url(host)).parse().unwrap();
            assert!(pattern.test(&url(&format!("{host}/#/queue?view=mine"))), "{host}");
            assert!(!pattern.test(&url(other)), "{other}");
        }
    }
}
