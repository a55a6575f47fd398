//! The values that process variables hold. Every one is cheap to clone.
//!
//! The serde names below are part of the stored format.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::date::{self, Millis};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A null remembers the type that it was declared with, because clients read that back.
    #[serde(rename = "0")]
    Null(Kind),
    #[serde(rename = "b")]
    Boolean(bool),
    #[serde(rename = "h")]
    Short(i16),
    #[serde(rename = "i")]
    Integer(i32),
    #[serde(rename = "l")]
    Long(i64),
    #[serde(rename = "d")]
    Double(f64),
    #[serde(rename = "s")]
    String(SmolStr),
    #[serde(rename = "t")]
    Date(Millis),
    /// Valid JSON text.
    #[serde(rename = "j")]
    Json(SmolStr),
    #[serde(rename = "x")]
    Xml(SmolStr),
    #[serde(rename = "y")]
    Bytes(Arc<serde_bytes::ByteBuf>),
    #[serde(rename = "f")]
    File(Arc<File>),
    #[serde(rename = "a")]
    List(Arc<Vec<Value>>),
    #[serde(rename = "m")]
    Map(Arc<Vec<(SmolStr, Value)>>),
    #[serde(rename = "o")]
    Object(Arc<Serialized>),
}

/// Camunda's names for the types of variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Null,
    Boolean,
    Short,
    Integer,
    Long,
    Double,
    String,
    Date,
    Json,
    Xml,
    Bytes,
    File,
    Object,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub media_type: Option<String>,
    pub encoding: Option<String>,
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
}

/// An object that a client serialised itself. It is handed back exactly as it came.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Serialized {
    pub type_name: Option<String>,
    pub format: Option<String>,
    pub text: String,
}

impl Value {
    pub const NULL: Self = Self::Null(Kind::Null);
    /// The most that one value may weigh.
    pub const MAX_BYTES: usize = 16 << 20;
    /// How deep lists and maps may nest.
    pub const MAX_DEPTH: usize = 64;

    pub fn kind(&self) -> Kind {
        match self {
            Self::Null(kind) => *kind,
            Self::Boolean(_) => Kind::Boolean,
            Self::Short(_) => Kind::Short,
            Self::Integer(_) => Kind::Integer,
            Self::Long(_) => Kind::Long,
            Self::Double(_) => Kind::Double,
            Self::String(_) => Kind::String,
            Self::Date(_) => Kind::Date,
            Self::Json(_) => Kind::Json,
            Self::Xml(_) => Kind::Xml,
            Self::Bytes(_) => Kind::Bytes,
            Self::File(_) => Kind::File,
            Self::List(_) | Self::Map(_) | Self::Object(_) => Kind::Object,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null(_))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The value of a Short, an Integer or a Long.
    pub fn as_whole(&self) -> Option<i64> {
        match *self {
            Self::Short(number) => Some(number.into()),
            Self::Integer(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// The narrowest of Integer and Long that holds the number.
    pub fn whole(number: i64) -> Self {
        i32::try_from(number).map_or(Self::Long(number), Self::Integer)
    }

    pub fn bytes(content: Vec<u8>) -> Self {
        Self::Bytes(Arc::new(content.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Arc::new(items.into_iter().collect()))
    }

    /// Text as mixed expressions and task names show it: null is empty.
    pub fn text(&self) -> SmolStr {
        match self {
            Self::Null(_) => SmolStr::default(),
            Self::String(text) => text.clone(),
            other => smol_str::format_smolstr!("{other}"),
        }
    }

    /// Roughly the bytes that the value takes, or `None` once that passes `limit` or [`Self::MAX_DEPTH`].
    pub fn weight(&self, limit: usize) -> Option<usize> {
        let mut left = limit;
        self.spend(&mut left, Self::MAX_DEPTH).map(|()| limit - left)
    }

    fn spend(&self, left: &mut usize, depth: usize) -> Option<()> {
        let own = match self {
            Self::String(text) | Self::Json(text) | Self::Xml(text) => text.len(),
            Self::Bytes(content) => content.len(),
            Self::File(file) => file.content.len() + file.name.len(),
            Self::Object(object) => object.text.len(),
            Self::List(items) => {
                let depth = depth.checked_sub(1)?;
                items.iter().try_for_each(|item| item.spend(left, depth))?;
                0
            }
            Self::Map(entries) => {
                let depth = depth.checked_sub(1)?;
                entries.iter().try_for_each(|(_, item)| item.spend(left, depth))?;
                entries.iter().map(|(key, _)| key.len()).sum()
            }
            _ => 0,
        };
        *left = left.checked_sub(own.max(2))?;
        Some(())
    }

    /// The value that Camunda infers for JSON that came without a type.
    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::NULL,
            Json::Bool(flag) => Self::Boolean(*flag),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Self::Double(number.as_f64().unwrap_or_default()), Self::whole)
            }
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(fields) => {
                Self::Map(Arc::new(fields.iter().map(|(key, item)| (key.into(), Self::from_json(item))).collect()))
            }
        }
    }

    /// The value as plain JSON. Bytes and files, which have no such form, give null.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::Value as Json;
        match self {
            Self::Null(_) | Self::Bytes(_) | Self::File(_) => Json::Null,
            Self::Boolean(flag) => (*flag).into(),
            Self::Short(_) | Self::Integer(_) | Self::Long(_) => self.as_whole().into(),
            Self::Double(number) => (*number).into(),
            Self::String(text) | Self::Xml(text) => text.as_str().into(),
            Self::Date(at) => date::format(*at).into(),
            Self::Json(text) => serde_json::from_str(text).unwrap_or_default(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries.iter().map(|(key, item)| (key.as_str(), item.to_json())).collect(),
            Self::Object(object) => serde_json::from_str(&object.text).unwrap_or_else(|_| object.text.as_str().into()),
        }
    }
}

/// Java's `toString`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null(_) => out.write_str("null"),
            Self::Boolean(flag) => flag.fmt(out),
            Self::Short(number) => number.fmt(out),
            Self::Integer(number) => number.fmt(out),
            Self::Long(number) => number.fmt(out),
            Self::Double(number) => write!(out, "{number:?}"),
            Self::String(text) | Self::Json(text) | Self::Xml(text) => out.write_str(text),
            Self::Date(at) => out.write_str(&date::format(*at)),
            Self::Bytes(content) => write!(out, "{} bytes", content.len()),
            Self::File(file) => out.write_str(&file.name),
            Self::Object(object) => out.write_str(&object.text),
            Self::List(items) => write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Map(entries) => {
                let pairs: Vec<_> = entries.iter().map(|(key, item)| format!("{key}={item}")).collect();
                write!(out, "{{{}}}", pairs.join(", "))
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<SmolStr> for Value {
    fn from(text: SmolStr) -> Self {
        Self::String(text)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Boolean(flag)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Integer(number)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}
