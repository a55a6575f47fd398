//! A private desktop: a display, a window manager and a home folder, with no D-Bus session.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::eventually;
use crate::process::Process;

pub struct Desktop {
    window_manager: Option<Process>,
    _screen: Process,
    display: String,
    home: TempDir,
}

/// A top-level window, worked through the window manager.
pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
}

impl Desktop {
    pub fn start() -> Result<Self> {
        let options = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
        let screen = Process::spawn(Command::new("Xvfb").args(options))?;
        let display = format!(":{}", screen.line_after("")?);
        let mut desktop = Self { window_manager: None, _screen: screen, display, home: TempDir::new()? };
        // Pages see this as a wish for reduced motion, so nothing slides away from under a click.
        let settings = desktop.home().join(".config/gtk-3.0");
        fs::create_dir_all(&settings)?;
        fs::write(settings.join("settings.ini"), "[Settings]\ngtk-enable-animations=0\n")?;
        let options = ["--config-file", concat!(env!("CARGO_MANIFEST_DIR"), "/openbox.xml"), "--startup", "echo ready"];
        let window_manager = Process::spawn(desktop.command("openbox").args(options))?;
        window_manager.line_after("ready")?;
        desktop.window_manager = Some(window_manager);
        Ok(desktop)
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// A command that sees this desktop, and nothing of the developer's own.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "RUST_BACKTRACE"));
        command.current_dir(self.home()).env("HOME", self.home()).env("XDG_RUNTIME_DIR", self.home());
        command.env("DISPLAY", &self.display).env("LANG", "C.UTF-8").env("NO_AT_BRIDGE", "1");
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", self.home().display()));
        // With no graphics card, drawing through OpenGL is done in software and is several times slower.
        command.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
        command
    }

    /// Waits for a visible window with exactly this title.
    pub fn window(&self, title: &str) -> Result<Window<'_>> {
        let found = eventually(|| self.search(title)?.pop().with_context(|| format!("No window is titled {title:?}")));
        Ok(Window { desktop: self, id: found? })
    }

    /// The visible windows with this title.
    pub fn search(&self, title: &str) -> Result<Vec<String>> {
        let search = ["search", "--onlyvisible", "--name", &format!("^{title}$")];
        let output = self.command("xdotool").args(search).output()?;
        Ok(String::from_utf8(output.stdout)?.lines().map(str::to_owned).collect())
    }

    fn xdotool(&self, arguments: &[&str]) -> Result<String> {
        let output = self.command("xdotool").args(arguments).output()?;
        ensure!(output.status.success(), "xdotool {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    }
}

impl Window<'_> {
    /// The position and size, as `[x, y, width, height]`.
    fn bounds(&self) -> Result<[i32; 4]> {
        let report = self.desktop.xdotool(&["getwindowgeometry", "--shell", &self.id])?;
        let field = |name| -> Result<i32> {
            Ok(report
                .lines()
                .find_map(|line| line.strip_prefix(name))
                .context("The geometry is incomplete")?
                .parse()?)
        };
        Ok([field("X=")?, field("Y=")?, field("WIDTH=")?, field("HEIGHT=")?])
    }

    /// Moves and resizes the window, and gives the bounds that result, which depend on its frame.
    pub fn place(&self, [x, y, width, height]: [i32; 4]) -> Result<[i32; 4]> {
        self.desktop.xdotool(&["windowmove", &self.id, &x.to_string(), &y.to_string()])?;
        self.desktop.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()])?;
        self.wait_for_bounds(|bounds| bounds[2..] == [width, height])
    }

    pub fn wait_for_bounds(&self, wanted: impl Fn([i32; 4]) -> bool) -> Result<[i32; 4]> {
        eventually(|| {
            let bounds = self.bounds()?;
            ensure!(wanted(bounds), "The window stays at {bounds:?}");
            Ok(bounds)
        })
    }

    pub fn minimise(&self) -> Result<()> {
        self.desktop.xdotool(&["windowminimize", "--sync", &self.id]).map(drop)
    }

    pub fn wait_for_focus(&self) -> Result<()> {
        eventually(|| {
            ensure!(self.desktop.xdotool(&["getactivewindow"])? == self.id, "Another window has the focus");
            Ok(())
        })
    }

    /// Presses keys, named as in `alt+F4`, on the display's own keyboard.
    pub fn press(&self, keys: &str) -> Result<()> {
        self.keyboard(&["key", keys])
    }

    pub fn type_text(&self, text: &str) -> Result<()> {
        self.keyboard(&["type", "--", text])
    }

    fn keyboard(&self, arguments: &[&str]) -> Result<()> {
        self.desktop.xdotool(&["windowactivate", &self.id])?;
        self.wait_for_focus()?;
        self.desktop.xdotool(arguments).map(drop)
    }
}
