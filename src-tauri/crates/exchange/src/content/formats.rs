//! XML, CSV and form data, as data for scripts. Each error is a sentence for the script's author.

use std::convert::Infallible;

use futures_util::{FutureExt, stream};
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
    let (mut open, mut count) = (Vec::<(Value, String, Vec<Value>)>::new(), 0);
    for event in config.create_reader(text_in(given)?.trim_start().as_bytes()) {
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
                    None => return Ok(element),
                }
            }
            _ => {}
        }
    }
    Err("The XML has no element".into())
}

/// One object for each row, keyed by the first row. The second argument is the separator.
pub fn csv(given: &[Value]) -> Result<Value, String> {
    let chosen = given.get(1).filter(|separator| !separator.is_null());
    let Some(&[separator]) = chosen.map_or(Some(","), Value::as_str).map(str::as_bytes) else {
        return Err("The separator must be one character".into());
    };
    let unreadable = |cause: csv::Error| format!("The CSV cannot be read: {cause}");
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).trim(csv::Trim::All).from_reader(text_in(given)?.as_bytes());
    let names = reader.headers().map_err(unreadable)?.clone();
    if chosen.is_none() && names.len() == 1 && names[0].contains([';', '\t', '|']) {
        return Err("The CSV is not separated by commas. Give parseCsv its separator, as in parseCsv(body, ';')".into());
    }
    let mut rows = Vec::new();
    for row in reader.records() {
        let row: Map<_, _> =
            names.iter().zip(&row.map_err(unreadable)?).map(|(name, cell)| (name.into(), cell.into())).collect();
        if row.len() < names.len() {
            return Err("Two of the CSV's columns have the same name".into());
        }
        rows.push(Value::Object(row));
        if rows.len() * names.len() > MAX_CELLS {
            return Err(format!("The CSV may have {MAX_CELLS} cells"));
        }
    }
    Ok(rows.into())
}

/// The fields of either kind of form. A name that comes more than once gives a list.
pub fn form(content: &Content) -> Result<Value, String> {
    let pairs = match content.mime().as_ref().map(mime::Mime::essence_str) {
        Some("application/x-www-form-urlencoded") => url::form_urlencoded::parse(&content.bytes).into_owned().collect(),
        // The whole body is in memory, so nothing has to wait.
        Some("multipart/form-data") => match parts(content).now_or_never() {
            Some(parts) => parts.map_err(|cause| format!("The form cannot be read: {cause}"))?,
            None => return Err("The form is incomplete".into()),
        },
        _ => return Err(format!("The body is not a form, but '{}'", content.media_type)),
    };
    let mut fields = Map::new();
    for (name, text) in pairs {
        match fields.entry(name).or_insert(Value::Null) {
            slot @ Value::Null => *slot = text.into(),
            Value::Array(earlier) => earlier.push(text.into()),
            first => *first = json!([first.take(), text]),
        }
    }
    Ok(fields.into())
}

async fn parts(content: &Content) -> multer::Result<Vec<(String, String)>> {
    let body = stream::iter([Ok::<_, Infallible>(content.bytes.clone())]);
    let (mut form, mut pairs) =
        (multer::Multipart::new(body, multer::parse_boundary(&content.media_type)?), Vec::new());
    while let Some(field) = form.next_field().await? {
        pairs.push((field.name().unwrap_or_default().to_owned(), field.text().await?));
    }
    Ok(pairs)
}
