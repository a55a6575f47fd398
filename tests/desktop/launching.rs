//! Launching twice, and launching when the host cannot start.

use std::net::TcpListener;

use anyhow::Result;
use laneway_server::{Host, Options};
use laneway_window_driver::Desktop;

use crate::{TITLE, launch, open};

#[test]
fn a_second_launch_brings_the_first_to_the_front_and_exits() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut first = launch(&desktop, &["--listen", "127.0.0.1:0", "--data-dir", "office"])?;
    first.url()?;
    let window = desktop.window(TITLE)?;
    window.minimise()?;

    std::os::unix::fs::symlink("office", desktop.home().join("shortcut"))?;
    let mut second = launch(&desktop, &["--listen", "127.0.0.1:0", "--data-dir", "shortcut"])?;
    assert!(second.exit_status()?.success(), "{}", second.errors());
    window.wait_for_focus()?;
    assert_eq!(desktop.search(TITLE)?.len(), 1);
    assert!(first.is_running());

    window.press("alt+F4")?;
    assert!(first.exit_status()?.success(), "{}", first.errors());
    Ok(())
}

#[test]
fn the_demo_opens_beside_the_real_console() -> Result<()> {
    let desktop = Desktop::start()?;
    let mut real = open(&desktop)?;
    let real_url = real.url()?;
    let demo = launch(&desktop, &["--listen", "127.0.0.1:0", "--demo"])?;
    desktop.window("Laneway demo")?;
    assert_ne!(demo.url()?, real_url);
    assert!(real.terminate()?.success(), "{}", real.errors());
    Ok(())
}

#[test]
fn a_busy_port_gives_a_plain_message() -> Result<()> {
    let desktop = Desktop::start()?;
    let occupant = TcpListener::bind("127.0.0.1:0")?;
    let address = occupant.local_addr()?;
    let message = refusal(&desktop, &["--listen", &address.to_string()])?;
    assert!(message.contains(&format!("Another program is using {address}.")), "{message}");
    Ok(())
}

#[test]
fn a_folder_that_a_headless_host_holds_gives_a_plain_message() -> Result<()> {
    let desktop = Desktop::start()?;
    let options = Options {
        data_dir: Some(desktop.home().join("office")),
        listen: Some("127.0.0.1:0".parse()?),
        ..Options::default()
    };
    let runtime = tokio::runtime::Runtime::new()?;
    let host = runtime.block_on(Host::start(options))?;
    let message = refusal(&desktop, &["--listen", "127.0.0.1:0", "--data-dir", "office"])?;
    assert!(message.contains("The data folder office is in use by another Laneway."), "{message}");
    runtime.block_on(host.stop());
    Ok(())
}

#[test]
fn no_display_gives_a_plain_message() -> Result<()> {
    let desktop = Desktop::start()?;
    let output = desktop.command(env!("CARGO_BIN_EXE_laneway")).env_remove("DISPLAY").output()?;
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr)?.contains("There is no display for a window."));
    Ok(())
}

/// Dismisses the dialog of a launch that fails, and gives what it wrote to its standard error.
fn refusal(desktop: &Desktop, arguments: &[&str]) -> Result<String> {
    let mut app = launch(desktop, arguments)?;
    desktop.window("Laneway cannot start")?.press("Escape")?;
    assert_eq!(app.exit_status()?.code(), Some(1));
    let message = app.errors();
    assert!(!message.contains("panicked"), "{message}");
    Ok(message)
}
