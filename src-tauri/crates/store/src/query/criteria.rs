//! Turns criteria into SQL. Only this crate's own fragments enter the text; every value is bound.

use std::marker::PhantomData;

use laneway_engine::{Id, Value, date};
use rusqlite::types::Value as Sql;
use serde_json::Value as Json;

use super::{Listed, Query};
use crate::variable_index;

/// From a JSON body, or from a query string, where every value is text and lists are joined by commas.
pub type Criteria = serde_json::Map<String, Json>;

const MAX_VARIABLE_CRITERIA: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadQuery(pub String);

/// How a criterion's value is read, and the condition that it fills in.
#[derive(Clone, Copy)]
pub enum Filter {
    Text(&'static str),
    /// A pattern with `%` and `_`, bound for `GLOB` so that letter case counts.
    Like(&'static str),
    /// Bound as one JSON array.
    Texts(&'static str),
    /// Bound as key, salt and serial.
    Id(&'static str),
    /// Bound as one JSON array of keys.
    Ids(&'static str),
    /// The condition applies when the value is true.
    Flag(&'static str),
    Number(&'static str),
    Time(&'static str),
    /// Conditions on the root variables of the instance whose key is in this column.
    Variables(&'static str),
}

impl<T: Listed> Query<T> {
    pub fn new(mut criteria: Criteria) -> Result<Self, BadQuery> {
        // Generated clients send every criterion, with the unused ones empty.
        criteria
            .retain(|_, value| !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty)));
        T::complete(&mut criteria);
        let (conditions, order) = (String::new(), order::<T>(&criteria)?);
        let mut query = Self {
            conditions,
            order,
            parameters: Vec::new(),
            variables: Vec::new(),
            is_pinpoint: false,
            listed: PhantomData,
        };
        for (name, value) in &criteria {
            if let Some((_, filter)) = T::FILTERS.iter().find(|(known, _)| known == name) {
                query.filter(*filter, value).map_err(|expected| {
                    BadQuery(format!("Cannot set query parameter '{name}': it must be {expected}"))
                })?;
            } else if *value != "false"
                && (name.ends_with("Expression") || T::REFUSED.split_whitespace().any(|refused| refused == name))
            {
                return Err(BadQuery(format!("Laneway cannot search by '{name}'")));
            }
        }
        Ok(query)
    }

    fn require(&mut self, condition: &str, values: impl IntoIterator<Item = Sql>) {
        self.conditions.extend([" AND (", condition, ")"]);
        self.parameters.extend(values);
    }

    fn filter(&mut self, filter: Filter, value: &Json) -> Result<(), &'static str> {
        match filter {
            Filter::Text(sql) => self.require(sql, [text(value)?.into()]),
            Filter::Like(sql) => self.require(sql, [glob(&text(value)?).into()]),
            Filter::Texts(sql) => self.require(sql, [Json::from(texts(value)?).to_string().into()]),
            Filter::Number(sql) => {
                self.require(sql, [Sql::Integer(text(value)?.parse().map_err(|_| "a whole number")?)])
            }
            Filter::Time(sql) => {
                self.require(
                    sql,
                    [date::parse(&text(value)?).ok_or("a date such as 2027-01-31T09:30:00.000+0000")?.into()],
                );
            }
            Filter::Flag(sql) => {
                if text(value)?.parse().map_err(|_| "true or false")? {
                    self.require(sql, []);
                }
            }
            Filter::Id(sql) => {
                self.is_pinpoint = true;
                match Id::parse(&text(value)?) {
                    Some(id) => self.require(sql, [id.key.into(), id.salt.into(), id.serial.into()]),
                    None => self.require("FALSE", []),
                }
            }
            Filter::Ids(sql) => {
                let keys: Json = texts(value)?
                    .iter()
                    .filter_map(|id| Id::parse(id))
                    .filter(|id| id.serial == 0)
                    .map(|id| id.key)
                    .collect();
                self.require(sql, [keys.to_string().into()]);
            }
            Filter::Variables(column) => {
                let tests = variable_tests(value).filter(|tests| tests.len() <= MAX_VARIABLE_CRITERIA);
                for (name, operator, value) in
                    tests.ok_or("up to 50 of {name, operator, value} or name_operator_value")?
                {
                    self.variable(column, name, &operator, &value)?;
                }
            }
        }
        Ok(())
    }

    fn variable(&mut self, column: &str, name: String, operator: &str, value: &Json) -> Result<(), &'static str> {
        let (kind, mut bound) =
            variable_index::entry(&Value::from_json(value)).ok_or("a text, a number, a Boolean or null")?;
        let test = match (operator, value) {
            ("eq", _) => "kind = ? AND value = ?",
            ("neq", _) => "NOT (kind = ? AND value = ?)",
            (_, Json::Null | Json::Bool(_)) => return Err("compared with eq or neq"),
            ("gt", _) => "kind = ? AND value > ?",
            ("gteq", _) => "kind = ? AND value >= ?",
            ("lt", _) => "kind = ? AND value < ?",
            ("lteq", _) => "kind = ? AND value <= ?",
            ("like", Json::String(pattern)) => {
                bound = glob(pattern).into();
                "kind = ? AND value GLOB ?"
            }
            _ => return Err("compared with eq, neq, gt, gteq, lt, lteq or like"),
        };
        let condition =
            format!("{column} IN (SELECT instance FROM variable_index WHERE name = ? AND serial = 0 AND {test})");
        self.require(&condition, [name.clone().into(), kind.into(), bound]);
        self.variables.push(name);
        Ok(())
    }
}

fn text(value: &Json) -> Result<String, &'static str> {
    match value {
        Json::String(text) => Ok(text.clone()),
        Json::Number(_) | Json::Bool(_) => Ok(value.to_string()),
        _ => Err("a single value"),
    }
}

fn texts(value: &Json) -> Result<Vec<String>, &'static str> {
    match value {
        Json::Array(items) => items.iter().map(text).collect(),
        other => Ok(text(other)?.split(',').map(Into::into).collect()),
    }
}

fn glob(like: &str) -> String {
    let mut characters = like.chars();
    let mut pattern = String::new();
    while let Some(character) = characters.next() {
        match character {
            '%' => pattern.push('*'),
            '_' => pattern.push('?'),
            _ => match if character == '\\' { characters.next().unwrap_or('\\') } else { character } {
                special @ ('*' | '?' | '[') => pattern.extend(['[', special, ']']),
                plain => pattern.push(plain),
            },
        }
    }
    pattern
}

fn variable_tests(value: &Json) -> Option<Vec<(String, String, Json)>> {
    let from_json =
        |test: &Json| Some((test["name"].as_str()?.into(), test["operator"].as_str()?.into(), test["value"].clone()));
    let from_text = |test: &str| match test.splitn(3, '_').collect::<Vec<_>>()[..] {
        [name, operator, value] => Some((name.into(), operator.into(), value.into())),
        _ => None,
    };
    match value {
        Json::Array(tests) => tests.iter().map(from_json).collect(),
        other => other.as_str()?.split(',').map(from_text).collect(),
    }
}

fn order<T: Listed>(criteria: &Criteria) -> Result<String, BadQuery> {
    let listed = criteria.get("sorting").and_then(Json::as_array).into_iter().flatten().filter_map(Json::as_object);
    let mut order = String::new();
    for sort in [criteria].into_iter().chain(listed).take(T::SORTS.len() + 1) {
        let (by, direction) = match (sort.get("sortBy"), sort.get("sortOrder")) {
            (None, None) => continue,
            (Some(by), Some(direction)) => (by, direction),
            _ => {
                return Err(BadQuery(
                    "Only a single sorting parameter specified. sortBy and sortOrder required".into(),
                ));
            }
        };
        let column =
            T::SORTS.iter().find(|(name, _)| by == name).ok_or_else(|| BadQuery(format!("Cannot sort by {by}")))?.1;
        let direction = ["asc", "desc"].into_iter().find(|known| direction == known);
        let direction = direction.ok_or_else(|| BadQuery("sortOrder must be asc or desc".into()))?;
        column.split(", ").for_each(|column| order.extend([column, " ", direction, ", "]));
    }
    Ok(order)
}
