//! What only a desktop can do for the console. Everything else goes through the host's HTTP API.

use laneway_server::DesktopSignIn;
use percent_encoding::percent_decode;
use serde::Serialize;
use tauri::ipc::{InvokeBody, Request};
use tauri::{AppHandle, State, WebviewWindow};
use tauri_plugin_dialog::DialogExt;

#[derive(Clone, Serialize)]
pub struct Connection {
    pub url: String,
    pub token: String,
}

/// Hands the page its launch token, which thus appears in no address, history or command line.
#[tauri::command]
pub fn connection(connection: State<Connection>) -> Connection {
    connection.inner().clone()
}

/// Signs in through the system's browser, and gives the session's ticket. The page has no say in what is opened.
#[tauri::command]
pub async fn sign_in(app: AppHandle, sign_in: State<'_, DesktopSignIn>) -> Result<String, String> {
    let ticket = sign_in.run(|url| open::that_detached(url)).await;
    crate::window::bring_to_front(&app);
    ticket
}

/// Asks where to save the request's body, suggesting its `file-name` header. Returns false if the user cancels.
#[tauri::command]
pub async fn save_file(window: WebviewWindow, request: Request<'_>) -> Result<bool, String> {
    let InvokeBody::Raw(content) = request.body().clone() else {
        return Err("The file's content must be sent as bytes.".into());
    };
    let name = request.headers().get("file-name").ok_or("The file-name header is missing.")?;
    let dialog = window.dialog().file().set_parent(&window).set_title("Save file");
    let dialog = dialog.set_file_name(suggested_name(name.as_bytes()));
    let saving = tauri::async_runtime::spawn_blocking(move || {
        let Some(chosen) = dialog.blocking_save_file() else { return Ok(false) };
        let path = chosen.into_path().map_err(|error| error.to_string())?;
        std::fs::write(&path, content).map_err(|error| format!("{} could not be saved: {error}.", path.display()))?;
        Ok(true)
    });
    saving.await.map_err(|error| error.to_string())?
}

/// An applicant may have chosen the name, so it must not steer the dialog to another folder or hide the file.
fn suggested_name(encoded: &[u8]) -> String {
    let name = percent_decode(encoded).decode_utf8_lossy();
    let name = name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "_");
    match name.trim_start_matches(['.', '~', ' ']) {
        "" => "file".into(),
        name => name.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::suggested_name;

    #[test]
    fn a_suggested_name_is_decoded_and_names_no_folder() {
        assert_eq!(suggested_name(b"R%C3%A9sum%C3%A9%20100%25.pdf"), "Résumé 100%.pdf");
        assert_eq!(suggested_name(b"..%2F..%2Fnotes%00.txt"), "_.._notes_.txt");
        assert_eq!(suggested_name(b"C%3A%5Cnotes.txt"), "C__notes.txt");
        assert_eq!(suggested_name(b".."), "file");
    }
}
