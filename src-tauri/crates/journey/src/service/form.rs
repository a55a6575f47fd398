//! Forms, in the shape of Angular Formly's JSON, and the check of what is entered in them.

use std::collections::HashSet;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::reading::Findings;

const MAX_FIELDS: usize = 500;
const MAX_ANSWER: usize = 20_000;
pub const YES: &str = "Yes";
pub const NO: &str = "No";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Form {
    #[serde(default)]
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub key: String,
    #[serde(rename = "type")]
    pub kind: FieldKind,
    #[serde(default, alias = "templateOptions")]
    pub props: Props,
    /// A group's own fields. Their answers nest under its key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(no_recursion)]
    pub field_group: Vec<Field>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FieldKind {
    Input,
    Textarea,
    Number,
    /// `YYYY-MM-DD`.
    Date,
    Checkbox,
    Radio,
    Select,
    /// `{fileId}` of a stored file, or `{fileName, data}` in base64.
    #[serde(alias = "customfileupload", alias = "custominternalfileupload")]
    File,
    #[serde(rename = "formly-group")]
    Group,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Props {
    pub label: String,
    pub required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<FieldOption>,
    /// For a group: the key of the question whose answer No leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped_by: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FieldOption {
    pub label: String,
    pub value: String,
}

/// Checks the form of a service that is not a journey.
pub fn check_fields(fields: &[Field], found: &mut Findings) {
    if fields.len() > MAX_FIELDS {
        return found.fault("$.form.fields", format!("A form may have {MAX_FIELDS} fields at most."));
    }
    let mut keys = HashSet::new();
    for (index, field) in fields.iter().enumerate() {
        let path = |key: &str| format!("$.form.fields[{index}].{key}");
        found.check_code(&path("key"), &field.key);
        found.check_name(&path("props.label"), &field.props.label);
        if !keys.insert(&field.key) {
            found.fault(path("key"), format!("The form already has a field {:.100}.", field.key));
        }
        match field.kind {
            FieldKind::Group => found.fault(path("type"), "A service's form is one flat list of fields."),
            FieldKind::Radio | FieldKind::Select if field.props.options.is_empty() => {
                found.fault(path("props.options"), "List the options to choose from.");
            }
            _ => {}
        }
    }
}

/// Turns an answer to a file field into a reference to a stored file, or says why it cannot.
pub type KeepFile<'a> = dyn FnMut(&Value) -> Result<Value, String> + 'a;

/// Checks the answers and puts each in its one spelling. Keys that the form does not have are left as they are.
pub fn admit(
    fields: &[Field],
    answers: &mut Map<String, Value>,
    path: &str,
    keep: &mut KeepFile<'_>,
    found: &mut Findings,
) {
    for field in fields {
        let path = format!("{path}.{}", field.key);
        if field.kind == FieldKind::Group {
            let question = field.props.skipped_by.as_ref().and_then(|key| answers.get(key));
            if question.is_some_and(|answer| answer == NO) {
                continue;
            }
            match answers.get_mut(&field.key).unwrap_or(&mut Value::Null) {
                Value::Object(nested) => admit(&field.field_group, nested, &path, keep, found),
                Value::Null => admit(&field.field_group, &mut Map::new(), &path, keep, found),
                _ => found.fault(path, format!("The answers for {} must be an object.", field.props.label)),
            }
            continue;
        }
        match answers.get_mut(&field.key).filter(|answer| !is_blank(answer)) {
            None if field.props.required => found.fault(path, format!("{} is required.", field.props.label)),
            None => {}
            Some(answer) => match field.read(answer, keep) {
                Ok(read) => *answer = read,
                Err(rule) => found.fault(path, format!("{}: {rule}", field.props.label)),
            },
        }
    }
}

fn is_blank(answer: &Value) -> bool {
    answer.is_null() || answer.as_str().is_some_and(|text| text.trim().is_empty())
}

/// An answer as a condition compares it, and as a letter shows it.
pub fn answer_text(answer: &Value) -> String {
    match answer {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Field {
    fn read(&self, answer: &Value, keep: &mut KeepFile<'_>) -> Result<Value, String> {
        let text = match answer {
            _ if self.kind == FieldKind::File => return keep(answer),
            Value::Array(_) | Value::Object(_) => return Err("give one value.".to_owned()),
            _ => answer_text(answer),
        };
        let text = text.trim();
        let yes_or_no = match text.to_lowercase().as_str() {
            "yes" | "true" => Some(true),
            "no" | "false" => Some(false),
            _ => None,
        };
        match self.kind {
            FieldKind::Number => text.parse().map(Value::Number).map_err(|_| "give a number, as in 1250.5.".to_owned()),
            FieldKind::Date => {
                let date = text.parse::<NaiveDate>().ok().filter(|_| text.find('-') == Some(4));
                date.map(|date| date.to_string().into()).ok_or_else(|| "give a date as YYYY-MM-DD.".to_owned())
            }
            FieldKind::Checkbox => match yes_or_no {
                Some(false) if self.props.required => Err("this must be ticked.".to_owned()),
                ticked => ticked.map(Value::Bool).ok_or_else(|| "give true or false.".to_owned()),
            },
            FieldKind::Radio | FieldKind::Select => {
                let values = || self.props.options.iter().map(|option| option.value.as_str());
                let spoken = yes_or_no.map(|yes| if yes { YES } else { NO });
                let near = |value: &&str| value.eq_ignore_ascii_case(text) || Some(*value) == spoken;
                let chosen = values().find(|value| *value == text).or_else(|| values().find(near));
                chosen.map(Value::from).ok_or_else(|| format!("choose one of {}.", Vec::from_iter(values()).join(", ")))
            }
            _ if text.chars().count() > MAX_ANSWER => Err(format!("give {MAX_ANSWER} characters at most.")),
            _ => Ok(answer.clone()),
        }
    }
}
