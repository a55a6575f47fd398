//! What the commands need from the machine. With `apt-get` it is installed; elsewhere it is named.

use std::collections::BTreeSet;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{Run, cargo};

/// How to tell that something is there, and for all but Rust's components, the Debian package that brings it.
pub enum Need {
    Program(&'static str, &'static str),
    /// Needed only on Linux: other systems have their own web view, and skip the tests of the real window.
    LinuxProgram(&'static str, &'static str),
    LinuxLibrary(&'static str, &'static str),
    /// The server, in the place where the Camunda peer's script looks for it.
    PostgreSql,
    /// A Cargo command, and the component that provides it.
    RustComponent(&'static str, &'static str),
}

pub const WINDOW: &[Need] = &[
    Need::LinuxProgram("pkg-config", "pkg-config"),
    Need::LinuxLibrary("webkit2gtk-4.1", "libwebkit2gtk-4.1-dev"),
    Need::LinuxLibrary("dbus-1", "libdbus-1-dev"),
];
pub const WINDOW_TESTS: &[Need] = &[
    Need::LinuxProgram("WebKitWebDriver", "webkit2gtk-driver"),
    Need::LinuxProgram("Xvfb", "xvfb"),
    Need::LinuxProgram("openbox", "openbox"),
    Need::LinuxProgram("xdotool", "xdotool"),
    Need::LinuxProgram("kill", "procps"),
];
/// The real Keycloak, and a real keyring.
pub const ACCESS_TESTS: &[Need] = &[
    Need::LinuxProgram("java", "default-jdk-headless"),
    Need::LinuxProgram("mvn", "maven"),
    Need::LinuxProgram("kill", "procps"),
    Need::LinuxProgram("dbus-daemon", "dbus-daemon"),
    Need::LinuxProgram("gnome-keyring-daemon", "gnome-keyring"),
];
/// The manual's walk-through, the real Pulsar broker, and a certificate for it.
pub const JOURNEY_TESTS: &[Need] = &[
    Need::LinuxProgram("curl", "curl"),
    Need::LinuxProgram("jq", "jq"),
    Need::LinuxProgram("java", "default-jdk-headless"),
    Need::LinuxProgram("mvn", "maven"),
    Need::LinuxProgram("openssl", "openssl"),
];
pub const BROWSER_TESTS: &[Need] = &[Need::LinuxProgram("chromium", "chromium")];
pub const LINTERS: &[Need] = &[Need::RustComponent("fmt", "rustfmt"), Need::RustComponent("clippy", "clippy")];
pub const CAMUNDA: &[Need] = &[
    Need::Program("javac", "default-jdk-headless"),
    Need::Program("mvn", "maven"),
    Need::Program("kill", "procps"),
    Need::PostgreSql,
];

pub fn install(groups: &[&[Need]]) -> Result<()> {
    let mut packages = BTreeSet::new();
    let mut names = BTreeSet::new();
    for need in groups.iter().copied().flatten().filter(|need| !need.is_met()) {
        let (name, package) = match *need {
            Need::RustComponent(_, component) => {
                let added = Command::new("rustup").args(["component", "add", component]).run();
                added.with_context(|| format!("Install Rust's {component}, then run this again"))?;
                continue;
            }
            Need::Program(name, package) | Need::LinuxProgram(name, package) | Need::LinuxLibrary(name, package) => {
                (name, package)
            }
            Need::PostgreSql => ("PostgreSQL, under /usr/lib/postgresql", "postgresql"),
        };
        packages.insert(package);
        names.insert(format!("  {name} (Debian's package is {package})"));
    }
    if packages.is_empty() {
        return Ok(());
    }
    let advice = format!("Install these, then run this again:\n{}\n", Vec::from_iter(names).join("\n"));
    if !is_on_path("apt-get") {
        bail!(advice);
    }
    // One source that is out of reach fails the update, and may hold nothing that we need.
    if let Err(error) = apt_get().arg("update").run() {
        eprintln!("warning: {error}");
    }
    apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages).run().context(advice)
}

pub fn require_node() -> Result<()> {
    let advice = "The console needs Node.js 20.19 or later, with npm: https://nodejs.org";
    let version = Command::new("node").arg("--version").read().context(advice)?;
    let numbers: Vec<u32> = version.trim().trim_start_matches('v').split('.').filter_map(|n| n.parse().ok()).collect();
    ensure!(numbers >= vec![20, 19], "{advice} (this is {})", version.trim());
    Ok(())
}

impl Need {
    fn is_met(&self) -> bool {
        match *self {
            Self::LinuxProgram(..) | Self::LinuxLibrary(..) if !cfg!(target_os = "linux") => true,
            Self::Program(name, _) | Self::LinuxProgram(name, _) => is_on_path(name),
            Self::LinuxLibrary(name, _) => Command::new("pkg-config").args(["--exists", name]).succeeds(),
            Self::PostgreSql => {
                let mut versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
                versions.any(|version| version.path().join("bin/initdb").is_file())
            }
            Self::RustComponent(command, _) => cargo(&[command, "--version"]).succeeds(),
        }
    }
}

fn apt_get() -> Command {
    let is_root = Command::new("id").arg("-u").read().is_ok_and(|id| id.trim() == "0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "-o", "DPkg::Lock::Timeout=300"]);
    command
}

fn is_on_path(name: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(name).is_file())
}
