//! What the machine can tell about a run. Memory and processor time are known on Linux only.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::load::percentile;

/// The median time to append a page and sync it, which every acknowledged command waits for on either engine.
pub fn sync_time(folder: &Path) -> Result<Duration> {
    ensure!(
        !is_in_memory(folder),
        "{} is kept in memory, where a sync costs nothing. Choose a folder on a disk with --folder.",
        folder.display()
    );
    let mut file = tempfile::tempfile_in(folder).with_context(|| format!("{} is not writable", folder.display()))?;
    let mut times = Vec::new();
    for _ in 0..200 {
        let started = Instant::now();
        file.write_all(&[1; 4096])?;
        file.sync_data()?;
        times.push(started.elapsed());
    }
    Ok(percentile(&mut times, 50))
}

pub fn own_cpu_time() -> Option<Duration> {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(Duration::from_nanos(statistics.split(' ').next()?.parse().ok()?))
}

/// The most memory that a process has had resident, in MiB.
pub fn peak_memory(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
}

pub fn bytes_in(folder: &Path) -> Result<u64> {
    let size =
        |entry: fs::DirEntry| if entry.path().is_dir() { bytes_in(&entry.path()) } else { Ok(entry.metadata()?.len()) };
    fs::read_dir(folder)?.map(|entry| size(entry?)).sum()
}

fn is_in_memory(folder: &Path) -> bool {
    let kind = std::process::Command::new("stat").args(["--file-system", "--format=%T"]).arg(folder).output();
    kind.is_ok_and(|kind| matches!(kind.stdout.trim_ascii(), b"tmpfs" | b"ramfs"))
}
