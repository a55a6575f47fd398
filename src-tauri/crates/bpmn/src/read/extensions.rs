//! Reads the Camunda extensions that any node may have.

use laneway_expression::Expression;
use smol_str::SmolStr;

use super::Reader;
use super::document::{Element, is_true};
use crate::{NodeIndex, Parameter, schedule};

impl Reader<'_> {
    pub(super) fn listeners_and_mappings(&mut self, element: &Element, index: NodeIndex) {
        let definitions = element.all("messageEventDefinition");
        for connector in definitions.chain([element]).flat_map(|holder| holder.extensions("connector")) {
            self.unsupported(connector, "a connector");
        }
        for listener in element.extensions("executionListener") {
            let expression = self.listener(listener);
            match listener.attribute("event") {
                Some("start") => self.at(index).start_listeners.extend(expression),
                Some("end") => self.at(index).end_listeners.extend(expression),
                _ => self.problem(listener, "An execution listener's event must be 'start' or 'end'"),
            }
        }
        for mappings in element.extensions("inputOutput") {
            let (inputs, outputs) =
                (self.parameters(mappings, "inputParameter"), self.parameters(mappings, "outputParameter"));
            let node = self.at(index);
            (node.inputs, node.outputs, node.is_scope) = (inputs, outputs, true);
        }
    }

    pub(super) fn job_settings(&mut self, element: &Element, index: NodeIndex) {
        let cycle = element.extensions("failedJobRetryTimeCycle").next();
        if let Some((cycle, Err(fault))) = cycle.map(|cycle| (cycle, schedule::retry_pauses(cycle.text()))) {
            self.problem(cycle, fault.to_string());
        }
        let node = self.at(index);
        node.async_before = is_true(element.camunda("asyncBefore")) || is_true(element.camunda("async"));
        node.async_after = is_true(element.camunda("asyncAfter"));
        node.retry_cycle = cycle.map(|cycle| cycle.text().into());
    }

    pub(super) fn listener(&mut self, element: &Element) -> Option<Expression> {
        if let Some(java) = element.attribute("class").or(element.attribute("delegateExpression")) {
            self.unsupported(element, format_args!("the Java listener '{java}'"));
            return None;
        }
        if let Some(script) = element.child("script") {
            return self.script(script, script.attribute("scriptFormat"));
        }
        let source = self.required(element, element.attribute("expression"), "an expression");
        self.expression(element, source)
    }

    pub(super) fn script(&mut self, element: &Element, language: Option<&str>) -> Option<Expression> {
        match language.filter(|language| !language.eq_ignore_ascii_case("juel")) {
            Some(language) => self.unsupported(element, format_args!("a script in {language}")),
            None if element.attribute("resource").is_some() => {
                self.unsupported(element, "a script kept in another file")
            }
            None => return self.expression(element, Some(element.text())),
        }
        None
    }

    fn parameters(&mut self, mappings: &Element, tag: &str) -> Vec<(SmolStr, Parameter)> {
        let read = |parameter| {
            Some((self.required(parameter, parameter.attribute("name"), "a name")?.into(), self.parameter(parameter)))
        };
        mappings.all(tag).filter_map(read).collect()
    }

    /// The value inside a parameter, a list item or a map entry.
    fn parameter(&mut self, holder: &Element) -> Parameter {
        match holder.children.first() {
            Some(nested) => self.nested_parameter(nested),
            None if holder.text().is_empty() => Parameter::Null,
            None => self.expression(holder, Some(holder.text())).map_or(Parameter::Null, Parameter::Expression),
        }
    }

    fn nested_parameter(&mut self, element: &Element) -> Parameter {
        match element.tag.as_str() {
            "list" => Parameter::List(element.children.iter().map(|item| self.nested_parameter(item)).collect()),
            "map" => {
                let read = |entry| {
                    let key = self.required(entry, entry.attribute("key"), "a key");
                    Some((self.expression(entry, key)?, self.parameter(entry)))
                };
                Parameter::Map(element.all("entry").filter_map(read).collect())
            }
            "script" => {
                self.script(element, element.attribute("scriptFormat")).map_or(Parameter::Null, Parameter::Expression)
            }
            _ => self.parameter(element),
        }
    }
}
