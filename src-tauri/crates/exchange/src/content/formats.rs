//! XML, CSV and form data, as data for scripts. Each error is a sentence for the script's author.

use std::convert::Infallible;

use futures_util::{FutureExt, stream};
use percent_encoding::percent_decode;
use serde_json::{Map, Value, json};
use xml::reader::{ParserConfig, XmlEvent};

use super::Content;

const MAX_XML_DEPTH: usize = 60;
/// A script's memory could not hold more.
const MAX_XML_ELEMENTS: usize = 200_000;
const MAX_CELLS: usize = 1_000_000;

fn text_in(given: &[Value]) -> Result<&str, String> {
    given.first().and_then(Value::as_str).ok_or_else(|| "Only text can be parsed".into())
}

/// Each element is `{name, attributes, text, children}`. Names lose their namespace prefixes.
pub fn xml(given: &[Value]) -> Result<Value, String> {
    // The text is decoded already, whatever its declaration says.
    let config = ParserConfig::new().cdata_to_characters(true).override_encoding(Some(xml::Encoding::Utf8));
    let config = config.whitespace_to_characters(true).ignore_invalid_encoding_declarations(true);
    let (mut open, mut count, mut root) = (Vec::<(Value, String, Vec<Value>)>::new(), 0, None);
    for event in config.allow_multiple_root_elements(false).create_reader(text_in(given)?.trim_start().as_bytes()) {
        match event.map_err(|cause| format!("The XML cannot be read: {cause}"))? {
            XmlEvent::Doctype { .. } => return Err("The XML has a DOCTYPE, which is not allowed".into()),
            XmlEvent::StartElement { .. } if open.len() >= MAX_XML_DEPTH || count >= MAX_XML_ELEMENTS => {
                return Err(format!("The XML may have {MAX_XML_ELEMENTS} elements, nested {MAX_XML_DEPTH} deep"));
            }
            XmlEvent::StartElement { name, attributes, .. } => {
                let attributes: Value = attributes.into_iter().map(|own| (own.name.local_name, own.value)).collect();
                open.push((json!({ "name": name.local_name, "attributes": attributes }), String::new(), Vec::new()));
                count += 1;
            }
            XmlEvent::Characters(more) => open.last_mut().into_iter().for_each(|(_, text, _)| text.push_str(&more)),
            XmlEvent::EndElement { .. } => {
                let Some((mut element, text, children)) = open.pop() else { break };
                (element["text"], element["children"]) = (text.trim().into(), children.into());
                match open.last_mut() {
                    Some((_, _, siblings)) => siblings.push(element),
                    None => root = Some(element),
                }
            }
            _ => {}
        }
    }
    root.ok_or_else(|| "The XML has no element".into())
}

/// One object for each row, keyed by the first row. The second argument is the separator.
pub fn csv(given: &[Value]) -> Result<Value, String> {
    let chosen = given.get(1).filter(|separator| !separator.is_null());
    let Some(&[separator]) = chosen.map_or(Some(","), Value::as_str).map(str::as_bytes) else {
        return Err("The separator must be one character".into());
    };
    let unreadable = |cause: csv::Error| format!("The CSV cannot be read: {cause}");
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).trim(csv::Trim::All).has_headers(false).flexible(true);
    // A spreadsheet saves empty rows and columns too.
    let records = reader.from_reader(text_in(given)?.as_bytes()).into_records();
    let mut records = records.filter(|record| !record.as_ref().is_ok_and(|cells| cells.iter().all(str::is_empty)));
    let names = records.next().transpose().map_err(unreadable)?.ok_or("The CSV is empty, with no header row")?;
    if chosen.is_none() && names.len() == 1 && names[0].contains([';', '\t', '|']) {
        return Err("The CSV is not separated by commas. Give parseCsv its separator, as in parseCsv(body, ';')".into());
    }
    let mut rows = Vec::new();
    for (number, cells) in (1..).zip(records) {
        let (cells, mut row) = (cells.map_err(unreadable)?, Map::new());
        let has_stray = names.iter().zip(&cells).any(|(name, cell)| name.is_empty() && !cell.is_empty());
        if has_stray || cells.len() != names.len() {
            return Err(format!("The CSV's first row must name each column, and data row {number} does not fit it"));
        }
        for (name, cell) in names.iter().zip(&cells).filter(|(name, _)| !name.is_empty()) {
            if row.insert(name.into(), cell.into()).is_some() {
                return Err(format!("Two of the CSV's columns are named '{name:.100}'"));
            }
        }
        rows.push(Value::Object(row));
        if rows.len() * names.len() > MAX_CELLS {
            return Err(format!("The CSV may have {MAX_CELLS} cells"));
        }
    }
    Ok(rows.into())
}

/// The fields of either kind of form. A name that comes more than once gives a list, and a part that is not text is null.
pub fn form(content: &Content) -> Result<Value, String> {
    let pairs = match content.mime().as_ref().map(mime::Mime::essence_str) {
        Some("application/x-www-form-urlencoded") => {
            percent_decode(&content.bytes).decode_utf8().map_err(|_| "The form is not in UTF-8")?;
            url::form_urlencoded::parse(&content.bytes).map(|(name, text)| (name.into_owned(), text.into())).collect()
        }
        // The whole body is in memory, so nothing has to wait.
        Some("multipart/form-data") => match parts(content).now_or_never() {
            Some(parts) => parts.map_err(|cause| format!("The form cannot be read: {cause}"))?,
            None => return Err("The form is incomplete".into()),
        },
        _ => return Err(format!("The body is not a form, but '{}'", content.media_type)),
    };
    let mut fields = Map::new();
    for (name, text) in pairs {
        match fields.get_mut(&name) {
            None => _ = fields.insert(name, text),
            Some(Value::Array(earlier)) => earlier.push(text),
            Some(first) => *first = json!([first.take(), text]),
        }
    }
    Ok(fields.into())
}

async fn parts(content: &Content) -> multer::Result<Vec<(String, Value)>> {
    let body = stream::iter([Ok::<_, Infallible>(content.bytes.clone())]);
    let (mut form, mut pairs) =
        (multer::Multipart::new(body, multer::parse_boundary(&content.media_type)?), Vec::new());
    while let Some(field) = form.next_field().await? {
        let name = field.name().unwrap_or_default().to_owned();
        let media_type = field.content_type().map(ToString::to_string).unwrap_or_default();
        pairs.push((name, Content::new(&media_type, field.bytes().await?).text().ok().into()));
    }
    Ok(pairs)
}
