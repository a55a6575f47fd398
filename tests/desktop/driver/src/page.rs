//! The page in the app's window, worked through WebKit's WebDriver. Elements are named by XPath.

use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::blocking::{Client, RequestBuilder};
use serde_json::{Value, json};

use crate::app::free_address;
use crate::process::Process;
use crate::{Desktop, PATIENCE, eventually};

/// WebDriver's codes for keys that type no character.
pub mod keys {
    pub const ENTER: char = '\u{e007}';
    pub const CONTROL: char = '\u{e009}';
    pub const DOWN: char = '\u{e015}';
}

const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

pub struct Page {
    http: Client,
    session: String,
    _driver: Process,
}

impl Page {
    pub(crate) fn attach(desktop: &Desktop, inspector: SocketAddr, host: &str) -> Result<Self> {
        let address = free_address()?;
        let options = [format!("--port={}", address.port()), format!("--target={inspector}")];
        let driver = Process::spawn(desktop.command("WebKitWebDriver").args(options))?;
        let http = Client::builder().no_proxy().timeout(PATIENCE).build()?;
        let sessions = format!("http://{address}/session");
        let created = eventually(|| send(http.post(&sessions).json(&json!({ "capabilities": {} }))))?;
        let id = created["sessionId"].as_str().context("WebDriver gave no session")?;
        let page = Self { http, session: format!("{sessions}/{id}"), _driver: driver };
        page.wait_until(&format!("location.origin === {}", json!(host)))?;
        Ok(page)
    }

    /// Waits for an element to be there.
    pub fn see(&self, xpath: &str) -> Result<()> {
        self.explain(eventually(|| self.find(xpath))).map(drop)
    }

    /// Waits for there to be no such element.
    pub fn see_no(&self, xpath: &str) -> Result<()> {
        self.wait_until(&format!("!{}", first(xpath)))
    }

    /// Waits for an element to have the keyboard's focus.
    pub fn see_focused(&self, xpath: &str) -> Result<()> {
        self.wait_until(&format!("{} === document.activeElement", first(xpath)))
    }

    /// Clicks an element with the mouse, once it is there, enabled and not covered.
    pub fn click(&self, xpath: &str) -> Result<()> {
        let enabled = format!("({xpath})[not(@disabled or @aria-disabled='true' or @data-disabled)]");
        self.explain(eventually(|| {
            // WebKit's driver scrolls the page to an element, but not the list that holds it.
            self.evaluate(&format!("{}?.scrollIntoView({{ block: 'nearest' }})", first(&enabled)))?;
            self.post(&format!("/element/{}/click", self.find(&enabled)?), json!({})).map(drop)
        }))
    }

    /// Types, wherever the focus is.
    pub fn type_text(&self, keys: &str) -> Result<()> {
        self.strike(keys.chars().flat_map(|key| [("keyDown", key), ("keyUp", key)]))
    }

    /// Presses a key, or several together.
    pub fn press(&self, keys: &[char]) -> Result<()> {
        self.strike(keys.iter().map(|&key| ("keyDown", key)).chain(keys.iter().rev().map(|&key| ("keyUp", key))))
    }

    /// Clicks in a field and types.
    pub fn fill(&self, xpath: &str, text: &str) -> Result<()> {
        self.click(xpath)?;
        self.type_text(text)
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    pub fn evaluate(&self, expression: &str) -> Result<Value> {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    pub fn wait_until(&self, condition: &str) -> Result<()> {
        self.explain(eventually(|| {
            ensure!(self.evaluate(condition)? == true, "It never became true that {condition}");
            Ok(())
        }))
    }

    pub fn save_screenshot(&self, path: &Path) -> Result<()> {
        let image = send(self.http.get(format!("{}/screenshot", self.session)))?;
        Ok(std::fs::write(path, BASE64_STANDARD.decode(image.as_str().context("WebDriver gave no image")?)?)?)
    }

    fn strike(&self, strokes: impl Iterator<Item = (&'static str, char)>) -> Result<()> {
        let strokes: Value = strokes.map(|(kind, key)| json!({ "type": kind, "value": key })).collect();
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keyboard", "actions": strokes }] })).map(drop)
    }

    fn find(&self, xpath: &str) -> Result<String> {
        let found = self.post("/element", json!({ "using": "xpath", "value": xpath }));
        let found = found.with_context(|| format!("Nothing matches {xpath}"))?;
        Ok(found[ELEMENT].as_str().context("WebDriver gave no element")?.to_owned())
    }

    /// Adds the page's text to a failure, since nobody is there to see the window.
    fn explain<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.with_context(|| {
            let text = self.evaluate("location.href + '\\n' + document.body.innerText").unwrap_or_default();
            format!("The window shows {}", text.as_str().unwrap_or("nothing"))
        })
    }

    fn post(&self, path: &str, body: Value) -> Result<Value> {
        send(self.http.post(format!("{}{path}", self.session)).json(&body))
    }
}

/// JavaScript for the first element that matches, or null.
fn first(xpath: &str) -> String {
    format!("document.evaluate({}, document).iterateNext()", json!(xpath))
}

fn send(request: RequestBuilder) -> Result<Value> {
    let response = request.send()?;
    let status = response.status();
    let value = response.json::<Value>()?["value"].take();
    ensure!(status.is_success(), "WebDriver: {} {}", value["error"], value["message"]);
    Ok(value)
}
