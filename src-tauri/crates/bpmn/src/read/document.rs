//! An XML file as a tree of the elements that matter to execution.

use xml::common::Position;
use xml::reader::{ParserConfig, XmlEvent};

use super::Problem;

const MAX_DEPTH: usize = 100;
const MAX_ELEMENTS: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Bpmn,
    Camunda,
    Laneway,
    /// Attributes without a prefix.
    Plain,
    Other,
}

impl Space {
    fn of(uri: Option<&str>) -> Self {
        match uri {
            Some("http://www.omg.org/spec/BPMN/20100524/MODEL") => Self::Bpmn,
            Some("http://camunda.org/schema/1.0/bpmn" | "http://activiti.org/bpmn") => Self::Camunda,
            Some("urn:laneway:bpmn") => Self::Laneway,
            Some(_) => Self::Other,
            None => Self::Plain,
        }
    }
}

#[derive(Debug)]
pub struct Element {
    pub space: Space,
    pub tag: String,
    pub line: u64,
    pub column: u64,
    pub children: Vec<Element>,
    attributes: Vec<(Space, String, String)>,
    text: String,
}

impl Element {
    /// An attribute's value. A blank one counts as absent.
    pub fn attribute_in(&self, space: Space, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own_space, own_name, _)| *own_space == space && own_name == name);
        found.map(|(.., value)| value.as_str()).filter(|value| !value.trim().is_empty())
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attribute_in(Space::Plain, name)
    }

    pub fn camunda(&self, name: &str) -> Option<&str> {
        self.attribute_in(Space::Camunda, name)
    }

    /// An attribute that names another element, without any namespace prefix.
    pub fn reference(&self, name: &str) -> Option<&str> {
        self.attribute(name)?.rsplit(':').next()
    }

    pub fn id(&self) -> &str {
        self.attribute("id").unwrap_or_default()
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag && child.space != Space::Other)
    }

    pub fn child<'a>(&'a self, tag: &'a str) -> Option<&'a Self> {
        self.all(tag).next()
    }

    pub fn extensions<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all("extensionElements").flat_map(move |extensions| extensions.all(tag))
    }
}

pub fn is_true(value: Option<&str>) -> bool {
    matches!(value.map(str::trim), Some("true" | "1"))
}

pub fn parse(bytes: &[u8]) -> Result<Element, Problem> {
    let mut reader = ParserConfig::new().cdata_to_characters(true).create_reader(bytes);
    let mut open: Vec<Element> = Vec::new();
    let mut count = 0;
    loop {
        let event = reader.next();
        let position = event.as_ref().map_or_else(Position::position, |_| reader.position());
        let (line, column) = (position.row + 1, position.column + 1);
        let problem = |message| Problem { message, line, column, element: None };
        match event.map_err(|cause| problem(format!("The file is not well-formed XML: {}", cause.msg())))? {
            XmlEvent::StartElement { name, attributes, .. } => {
                count += 1;
                if open.len() >= MAX_DEPTH || count > MAX_ELEMENTS {
                    return Err(problem(format!(
                        "A model may have {MAX_ELEMENTS} XML elements, nested {MAX_DEPTH} deep"
                    )));
                }
                let attributes = attributes
                    .into_iter()
                    .map(|own| (Space::of(own.name.namespace_ref()), own.name.local_name, own.value))
                    .collect();
                let (space, tag) = (Space::of(name.namespace_ref()), name.local_name);
                open.push(Element { space, tag, line, column, attributes, children: Vec::new(), text: String::new() });
            }
            XmlEvent::Characters(text) => open.last_mut().into_iter().for_each(|element| element.text.push_str(&text)),
            XmlEvent::EndElement { .. } => match (open.pop(), open.last_mut()) {
                (Some(closed), Some(parent)) => parent.children.push(closed),
                (Some(root), None) => return Ok(root),
                (None, _) => {}
            },
            XmlEvent::Doctype { .. } => return Err(problem("A model may not have a DOCTYPE".into())),
            XmlEvent::EndDocument => return Err(problem("The file holds no XML element".into())),
            _ => {}
        }
    }
}

/// The file's text, decoded as the parser decodes it.
pub fn text_of(bytes: &[u8]) -> String {
    declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes).0.into_owned()
}

/// The encoding that an XML file's declaration names.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match ParserConfig::new().create_reader(bytes).next() {
        Ok(XmlEvent::StartDocument { encoding, .. }) => encoding_rs::Encoding::for_label(encoding.as_bytes()),
        _ => None,
    }
}
