//! A child process that keeps its output and never outlives its owner.

use std::fs;
use std::process::{Child, Command, ExitStatus, Stdio};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::eventually;

pub struct Process {
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
        let child = command.stdin(Stdio::null()).stdout(stdout.reopen()?).stderr(stderr.reopen()?).spawn();
        let program = command.get_program().display();
        let child = child.with_context(|| format!("{program} could not be run; `cargo xtask test` installs it"))?;
        Ok(Self { child, stdout, stderr })
    }

    /// Waits for a line of output that starts with `prefix`, and gives the rest of it.
    pub fn line_after(&self, prefix: &str) -> Result<String> {
        eventually(|| {
            let output = fs::read_to_string(&self.stdout)?;
            let found = output.split_inclusive('\n').find_map(|line| line.strip_prefix(prefix)?.strip_suffix('\n'));
            found.map(str::to_owned).with_context(|| format!("No line starts with {prefix:?}: {}", self.errors()))
        })
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(&self.stderr).unwrap_or_default()
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn exit_status(&mut self) -> Result<ExitStatus> {
        eventually(|| self.child.try_wait()?.context("The process is still running"))
    }

    /// Sends SIGTERM, on which Xvfb removes its socket and the app ends its web processes.
    pub fn terminate(&mut self) -> Result<ExitStatus> {
        if self.is_running() {
            Command::new("kill").arg(self.child.id().to_string()).status()?;
        }
        self.exit_status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.terminate().is_err() {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
