//! `settings.toml` in the data folder. It holds no secret, only the names of those that are in the keyring.

use std::io::{ErrorKind, Write};
use std::path::Path;

use laneway_foi::Key;
use toml::{Table, Value};

use super::{Saved, Values, value};

const NAME: &str = "settings.toml";
const IN_KEYRING: &str = "keyring";
const HEADING: &str =
    "# Laneway reads this when it starts, and rewrites it when settings are saved. The environment wins over it.";

/// The values, and the secrets to look for. No error quotes a value, since someone may have put a secret there.
pub fn read(folder: &Path) -> Result<(Values, Vec<Key>), String> {
    let path = folder.join(NAME);
    let text = match std::fs::read_to_string(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(String::new()),
        text => text.map_err(|cause| format!("{cause}.")),
    };
    text.and_then(|text| parse(&text)).map_err(|why| format!("{} cannot be used. {why}", path.display()))
}

fn parse(text: &str) -> Result<(Values, Vec<Key>), String> {
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
        let line =
            1 + text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|byte| *byte == b'\n').count();
        format!("Line {line} is not TOML: {}.", error.message())
    })?;
    let listed = table.remove(IN_KEYRING).and_then(|names| names.try_into::<Vec<String>>().ok()).unwrap_or_default();
    let mut values = Values::new();
    for (name, given) in table {
        let key = Key::named(&name).ok_or_else(|| format!("There is no setting named {name:.80}."))?;
        let given = match given {
            _ if key.is_secret() => {
                return Err(format!("{name} is a secret. Take it out, and set it in Settings or the environment."));
            }
            Value::String(text) => text,
            Value::Boolean(flag) if key == Key::ImapEnabled => flag.to_string(),
            _ => return Err(format!("{name} must be text in quotes.")),
        };
        values.extend(value::tidy(key, &given).map_err(|why| format!("{name}: {why}"))?.map(|value| (key, value)));
    }
    Ok((values, listed.iter().filter_map(|name| Key::named(name)).collect()))
}

/// Replaces the file whole or not at all.
pub fn write(folder: &Path, saved: &Saved) -> Result<(), String> {
    let mut table: Table = saved.values.iter().map(|(key, value)| (key.name().into(), value.as_str().into())).collect();
    if !saved.secrets.is_empty() {
        table.insert(IN_KEYRING.into(), saved.secrets.keys().map(|key| key.name()).collect::<Vec<_>>().into());
    }
    let path = folder.join(NAME);
    let written = tempfile::NamedTempFile::new_in(folder).and_then(|mut file| {
        write!(file, "{HEADING}\n{table}")?;
        file.as_file().sync_all()?;
        Ok(file.persist(&path)?)
    });
    written.map(drop).map_err(|cause| format!("{} could not be written: {cause}", path.display()))
}
