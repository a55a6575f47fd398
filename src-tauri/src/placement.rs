//! Remembers the window's size, position and maximised state, and never restores it out of reach.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Monitor, WebviewWindow, WebviewWindowBuilder, WindowEvent, Wry};
use tauri_plugin_store::{Store, StoreExt};
use tokio::sync::Notify;

const DEFAULT_SIZE: (f64, f64) = (1440.0, 900.0);
const SMALLEST_SIZE: (f64, f64) = (800.0, 520.0);
/// A window learns its new size before it learns that it was maximised, so changes are read once they have settled.
const SETTLING_TIME: Duration = Duration::from_millis(300);

/// A rectangle in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Bounds {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

pub fn restore_and_track(app: &AppHandle, builder: WebviewWindowBuilder<Wry, AppHandle>) -> Result<WebviewWindow> {
    let store = app.store("window.json")?;
    let saved = store.get("bounds").and_then(|bounds| serde_json::from_value(bounds).ok());
    let monitors = app.primary_monitor()?.into_iter().chain(app.available_monitors()?);
    let screens: Vec<Bounds> = monitors.map(|monitor| Bounds::work_area(&monitor)).collect();
    let builder = match place(saved, &screens) {
        Some(Bounds { x, y, width, height }) => builder.position(x, y).inner_size(width, height),
        None => builder.inner_size(DEFAULT_SIZE.0, DEFAULT_SIZE.1),
    };
    let maximized = store.get("maximized").is_some_and(|maximized| maximized == true);
    let window = builder.min_inner_size(SMALLEST_SIZE.0, SMALLEST_SIZE.1).maximized(maximized).build()?;
    track(window.clone(), store);
    Ok(window)
}

fn track(window: WebviewWindow, store: Arc<Store<Wry>>) {
    let changed = Arc::new(Notify::new());
    let (notifier, tracked) = (Arc::clone(&changed), window.clone());
    // Reading fails only once the window has gone, and then there is nothing to remember.
    let remember = move || drop(record(&tracked, &store));
    let on_close = remember.clone();
    window.on_window_event(move |event| match event {
        WindowEvent::Moved(_) | WindowEvent::Resized(_) => notifier.notify_one(),
        WindowEvent::CloseRequested { .. } => on_close(),
        _ => {}
    });
    tauri::async_runtime::spawn(async move {
        loop {
            changed.notified().await;
            while tokio::time::timeout(SETTLING_TIME, changed.notified()).await.is_ok() {}
            tauri::async_runtime::spawn_blocking(remember.clone());
        }
    });
}

fn record(window: &WebviewWindow, store: &Store<Wry>) -> tauri::Result<()> {
    if window.is_minimized()? || window.is_fullscreen()? {
        return Ok(());
    }
    let maximized = window.is_maximized()?;
    store.set("maximized", maximized);
    if !maximized {
        let scale = window.scale_factor()?;
        let (position, size) = (window.outer_position()?.to_logical(scale), window.inner_size()?.to_logical(scale));
        let bounds = Bounds { x: position.x, y: position.y, width: size.width, height: size.height };
        store.set("bounds", serde_json::to_value(bounds)?);
    }
    Ok(())
}

/// Puts the window wholly on the screen that held most of it, or else in the middle of the first screen.
fn place(saved: Option<Bounds>, screens: &[Bounds]) -> Option<Bounds> {
    let first = screens.first()?;
    let Some(saved) = saved else { return Some(first.centre(DEFAULT_SIZE.0, DEFAULT_SIZE.1)) };
    let screen = screens.iter().max_by(|a, b| a.overlap(&saved).total_cmp(&b.overlap(&saved)))?;
    if screen.overlap(&saved) == 0.0 {
        return Some(first.centre(saved.width, saved.height));
    }
    let Bounds { width, height, .. } = screen.centre(saved.width, saved.height);
    let x = saved.x.min(screen.x + screen.width - width).max(screen.x);
    let y = saved.y.min(screen.y + screen.height - height).max(screen.y);
    Some(Bounds { x, y, width, height })
}

impl Bounds {
    fn work_area(monitor: &Monitor) -> Self {
        let (area, scale) = (monitor.work_area(), monitor.scale_factor());
        let (position, size) = (area.position.to_logical(scale), area.size.to_logical(scale));
        Self { x: position.x, y: position.y, width: size.width, height: size.height }
    }

    /// A window of about this size that fits in the middle of this screen.
    fn centre(&self, width: f64, height: f64) -> Self {
        let (width, height) =
            (width.max(SMALLEST_SIZE.0).min(self.width), height.max(SMALLEST_SIZE.1).min(self.height));
        Self { x: self.x + (self.width - width) / 2.0, y: self.y + (self.height - height) / 2.0, width, height }
    }

    fn overlap(&self, other: &Self) -> f64 {
        let across = (self.x + self.width).min(other.x + other.width) - self.x.max(other.x);
        let down = (self.y + self.height).min(other.y + other.height) - self.y.max(other.y);
        across.max(0.0) * down.max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAPTOP: Bounds = at(0.0, 30.0, 1280.0, 770.0);
    const LEFT_MONITOR: Bounds = at(-1920.0, 0.0, 1920.0, 1080.0);

    const fn at(x: f64, y: f64, width: f64, height: f64) -> Bounds {
        Bounds { x, y, width, height }
    }

    #[test]
    fn a_window_on_a_screen_stays_where_it_was() {
        let saved = at(-1800.0, 40.0, 1500.0, 900.0);
        assert_eq!(place(Some(saved), &[LAPTOP, LEFT_MONITOR]), Some(saved));
    }

    #[test]
    fn a_window_from_an_unplugged_screen_is_centred_and_shrunk_to_fit() {
        assert_eq!(place(Some(at(-1800.0, 40.0, 1000.0, 900.0)), &[LAPTOP]), Some(at(140.0, 30.0, 1000.0, 770.0)));
    }

    #[test]
    fn a_window_over_the_edge_is_pulled_back() {
        assert_eq!(place(Some(at(1200.0, -50.0, 900.0, 600.0)), &[LAPTOP]), Some(at(380.0, 30.0, 900.0, 600.0)));
    }

    #[test]
    fn the_first_window_fits_a_small_screen_and_an_impossible_size_is_mended() {
        assert_eq!(place(None, &[LAPTOP]), Some(LAPTOP));
        assert_eq!(place(Some(at(10.0, 40.0, -5.0, 0.0)), &[LAPTOP]), Some(at(240.0, 155.0, 800.0, 520.0)));
    }
}
