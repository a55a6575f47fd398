//! Variables on the wire: `{value, type, valueInfo}`.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use laneway_engine::{File, Kind, Serialized, SmolStr, Value, Variables, date};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Reply;
use super::error::INVALID;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WireVariable {
    value: Json,
    r#type: Option<SmolStr>,
    value_info: Json,
}

pub type WireVariables = Option<BTreeMap<SmolStr, WireVariable>>;

pub fn read_all(variables: WireVariables) -> Reply<Variables> {
    variables.into_iter().flatten().map(|(name, variable)| variable.read(&name).map(|value| (name, value))).collect()
}

impl WireVariable {
    pub fn read(&self, name: &str) -> Reply<Value> {
        self.convert().map_err(|cause| INVALID.error(format!("Cannot set the variable '{name:.80}': {cause}")))
    }

    fn convert(&self) -> Result<Value, String> {
        if self.value_info["transient"] == true {
            return Err("Laneway does not take transient variables".into());
        }
        let Some(name) = &self.r#type else { return Ok(Value::from_json(&self.value)) };
        let kind = kind_named(name).ok_or_else(|| format!("Unsupported value type '{name:.80}'"))?;
        let text: SmolStr = match (&self.value, kind) {
            (Json::Null, _) | (_, Kind::Null) => return Ok(Value::Null(kind)),
            (Json::String(text), _) => text.into(),
            (_, Kind::Json | Kind::Xml | Kind::Object | Kind::Bytes | Kind::File)
            | (Json::Array(_) | Json::Object(_), _) => {
                return Err(format!("a value of type {kind} must be sent as a string"));
            }
            (scalar, _) => smol_str::format_smolstr!("{scalar}"),
        };
        let info = |key: &str| self.value_info[key].as_str().map(String::from);
        let value = match kind {
            Kind::Boolean => text.to_lowercase().parse().ok().map(Value::Boolean),
            Kind::Short => text.trim().parse().ok().map(Value::Short),
            Kind::Integer => text.trim().parse().ok().map(Value::Integer),
            Kind::Long => text.trim().parse().ok().map(Value::Long),
            Kind::Double => text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Double),
            Kind::Date => date::parse(&text).map(Value::Date),
            Kind::Json => serde_json::from_str::<Json>(&text).ok().map(|_| Value::Json(text.clone())),
            Kind::Xml => Some(Value::Xml(text.clone())),
            Kind::Bytes => BASE64.decode(text.as_bytes()).ok().map(Value::bytes),
            Kind::File => {
                let name = info("filename").ok_or("a File needs valueInfo.filename")?;
                let (media_type, encoding) = (info("mimeType").or(info("mimetype")), info("encoding"));
                let file = |content| Value::File(Arc::new(File { name, media_type, encoding, content }));
                BASE64.decode(text.as_bytes()).ok().map(file)
            }
            Kind::Object => {
                let (type_name, format) = (info("objectTypeName"), info("serializationDataFormat"));
                Some(Value::Object(Arc::new(Serialized { type_name, format, text: text.to_string() })))
            }
            Kind::String | Kind::Null => Some(Value::String(text.clone())),
        };
        value.ok_or_else(|| format!("Cannot convert value '{:.80}' to type {kind}", text.as_str()))
    }
}

fn kind_named(name: &str) -> Option<Kind> {
    const KINDS: [(&str, Kind); 13] = [
        ("string", Kind::String),
        ("integer", Kind::Integer),
        ("boolean", Kind::Boolean),
        ("long", Kind::Long),
        ("double", Kind::Double),
        ("short", Kind::Short),
        ("date", Kind::Date),
        ("null", Kind::Null),
        ("json", Kind::Json),
        ("xml", Kind::Xml),
        ("bytes", Kind::Bytes),
        ("file", Kind::File),
        ("object", Kind::Object),
    ];
    KINDS.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, kind)| kind)
}

/// Without `deserialize`, JSON and objects come as their text.
pub fn write(value: &Value, deserialize: bool) -> Json {
    let object = |type_name: Option<&str>, format: Option<&str>| json!({ "objectTypeName": type_name, "serializationDataFormat": format });
    let info = match value {
        Value::List(_) => object(Some("java.util.ArrayList"), Some("application/json")),
        Value::Map(_) => object(Some("java.util.LinkedHashMap"), Some("application/json")),
        Value::Object(sent) => object(sent.type_name.as_deref(), sent.format.as_deref()),
        Value::File(file) => json!({ "filename": file.name, "mimeType": file.media_type, "encoding": file.encoding }),
        _ => json!({}),
    };
    let shown = match value {
        Value::Bytes(content) => BASE64.encode(content.as_slice()).into(),
        Value::Json(_) | Value::Object(_) if !deserialize => value.to_string().into(),
        Value::List(_) | Value::Map(_) if !deserialize => value.to_json().to_string().into(),
        _ => value.to_json(),
    };
    json!({ "type": value.kind(), "value": shown, "valueInfo": info })
}

pub fn write_all(variables: &Variables, deserialize: bool) -> Json {
    variables.iter().map(|(name, value)| (name.as_str(), write(value, deserialize))).collect()
}
