//! One window per data folder: a later launch asks the first to come to the front.
//!
//! The demo and the real console have different folders, so they can be open side by side. That is why this is a
//! local socket named after the folder, where Tauri's plugin allows one window per app and needs D-Bus on Linux.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Listener, ListenerOptions, Name, Stream};

/// A first launch that stays silent for this long is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(15);

pub enum Claim {
    First(LaterLaunches),
    /// Another launch has this folder, and has shown its window.
    Later,
}

/// `None` when the socket could not be had. The host's lock still keeps a second launch out of the folder.
pub struct LaterLaunches(Option<Listener>);

pub fn claim(folder: &Path) -> Claim {
    let Ok(name) = socket_name(folder) else { return Claim::First(LaterLaunches(None)) };
    if ask_to_show(name.borrow()).is_ok() {
        return Claim::Later;
    }
    // Overwriting clears the socket file that a crash leaves behind on macOS.
    match ListenerOptions::new().name(name.borrow()).try_overwrite(true).create_sync() {
        Ok(listener) => Claim::First(LaterLaunches(Some(listener))),
        // A double click can start two launches in the same instant.
        Err(_) if ask_to_show(name).is_ok() => Claim::Later,
        Err(_) => Claim::First(LaterLaunches(None)),
    }
}

impl LaterLaunches {
    /// Calls `show` for each later launch, until it reports that there is no window to show.
    pub fn answer(self, show: impl Fn() -> bool + Send + 'static) {
        let Some(listener) = self.0 else { return };
        std::thread::spawn(move || {
            for mut launch in listener.incoming().map_while(Result::ok) {
                if !show() {
                    drop(listener);
                    return;
                }
                // A launch that has stopped waiting needs no answer.
                let _ = launch.write_all(b"\n");
            }
        });
    }
}

fn ask_to_show(name: Name) -> io::Result<()> {
    let mut first = Stream::connect(name)?;
    // Named pipes on Windows have no timeouts.
    let _ = first.set_recv_timeout(Some(PATIENCE));
    first.read_exact(&mut [0])
}

fn socket_name(folder: &Path) -> io::Result<Name<'static>> {
    let mut hasher = DefaultHasher::new();
    resolve(&std::path::absolute(folder)?).hash(&mut hasher);
    format!("laneway-{:016x}.sock", hasher.finish()).to_ns_name::<GenericNamespaced>()
}

/// Follows links, in a path whose last parts the host may not have made yet.
fn resolve(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => resolve(parent).join(name),
        _ => path.to_owned(),
    })
}
