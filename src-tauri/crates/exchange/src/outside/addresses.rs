//! Which addresses the gateway may call. Each error is a sentence for an operator.

use std::net::IpAddr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use url::{Host, Url};

use crate::integration::{Destination, is_code};
use crate::notification::text_of;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const MAX_ADDRESS: usize = 4000;

pub fn is_link_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

fn whole(text: &str) -> Result<Url, String> {
    let url =
        Url::parse(text).ok().filter(|url| text.len() <= MAX_ADDRESS && ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or("This is not a whole address that starts with https:// or http://.")?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("An address may not hold a user name or a password.".into());
    }
    match url.host() {
        Some(Host::Ipv4(address)) if is_link_local(address.into()) => {
            Err("A link-local address is not allowed.".into())
        }
        Some(Host::Ipv6(address)) if is_link_local(address.into()) => {
            Err("A link-local address is not allowed.".into())
        }
        _ => Ok(url),
    }
}

/// An address that paths are added to.
pub fn base(text: &str) -> Result<Url, String> {
    let url = whole(text)?;
    if url.query().is_some() || url.fragment().is_some() {
        return Err("End the address before its ? or #.".into());
    }
    Ok(url)
}

pub fn origin(text: &str) -> Result<String, String> {
    Ok(base(text)?.origin().ascii_serialization())
}

pub fn escaped(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string()
}

fn fill(path: &str, value_of: impl Fn(&str) -> Result<String, String>) -> Result<String, String> {
    let mut pieces = path.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let named = piece.split_once('}').filter(|(name, _)| is_code(name));
        let (name, rest) = named.ok_or("Braces must hold a property's name, as in /members/{memberId}.")?;
        filled.extend([&escaped(&value_of(name)?), rest]);
    }
    Ok(filled)
}

pub fn check_path(path: &str) -> Result<(), String> {
    if !path.starts_with(['/', '?']) || path.contains(|letter: char| letter == '#' || letter.is_control()) {
        return Err("Give one line that starts with / or ?, and has no #.".into());
    }
    fill(path, |_| Ok(String::new())).map(drop)
}

/// The address of a step's call. A property fills its place in the path, and can never lead out of it.
pub fn of_call(destination: &Destination, path: Option<&str>, properties: &Value) -> Result<Url, String> {
    let Some(path) = path else { return base(&destination.url) };
    let value_of = |name: &str| match text_of(&properties[name]) {
        None => Err(format!("The address needs the property {name}, which this exchange does not have.")),
        Some(text) if text == "." || text == ".." => Err(format!("The property {name} cannot be used in an address.")),
        Some(text) => Ok(text),
    };
    whole(&format!("{}{}", base(&destination.url)?.as_str().trim_end_matches('/'), fill(path, value_of)?))
}

pub fn is_file_code(code: &str) -> bool {
    !["", ".", ".."].contains(&code) && !code.contains(|letter: char| letter.is_control() || "/\\".contains(letter))
}

pub struct FileLink {
    pub url: Url,
    /// Only a label.
    pub file_code: String,
    /// Whether it is at the destination itself, and so may be sent its credential.
    pub is_at_destination: bool,
}

pub fn of_file(href: &str, destination: Option<&Destination>) -> Result<FileLink, String> {
    let url = whole(href)?;
    let destination = destination.ok_or("The step has no destination, so no address is allowed.")?;
    let bases = [&destination.url].into_iter().chain(&destination.allow).filter_map(|text| base(text).ok());
    let bases: Vec<_> = bases.filter(|base| base.origin() == url.origin()).collect();
    if bases.is_empty() {
        return Err(format!(
            "{} is not the step's destination, nor in its allow list.",
            url.origin().ascii_serialization()
        ));
    }
    // Parsing resolves dot segments and backslashes and drops tabs, so they are looked for in the link as it came.
    let decode = |segment: &str| percent_decode_str(segment).decode_utf8_lossy().into_owned();
    let mut as_sent = href.split(['?', '#']).next().unwrap_or_default().split('/').skip(2);
    let is_plain = as_sent.all(|segment| is_file_code(&decode(segment)));
    let found = bases.iter().filter(|_| is_plain).find_map(|base| {
        let rest = url.path().strip_prefix(base.path().trim_end_matches('/'))?;
        let ["", "datafilesets", _, "datafiles", file, "data"] = rest.split('/').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((base, decode(file)))
    });
    let (under, file_code) = found
        .ok_or("Its path must be the base path and /datafilesets/{set}/datafiles/{file}/data, with plain codes.")?;
    Ok(FileLink { is_at_destination: base(&destination.url).as_ref() == Ok(under), file_code, url })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No connection is made here, which is why these cases are not among the black-box tests.
    #[test]
    fn link_local_addresses_are_refused_in_every_spelling() {
        for host in ["169.254.10.20", "0xa9fe0a14", "2851998228", "[fe80::1]", "[::ffff:169.254.10.20]"] {
            assert_eq!(base(&format!("http://{host}/")).unwrap_err(), "A link-local address is not allowed.", "{host}");
        }
        assert!(base("http://192.0.2.1/").is_ok());
    }
}
