//! Generates the app's context, and a permission for each of its commands so that none is open by default.

use tauri_build::{AppManifest, Attributes};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let commands = AppManifest::new().commands(&["connection", "save_file", "sign_in"]);
    Ok(tauri_build::try_build(Attributes::new().app_manifest(commands))?)
}
