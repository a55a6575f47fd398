//! Reads tasks, gateways, call activities and multi-instance settings.

use super::Reader;
use super::document::{Element, is_true};
use crate::{Binding, Call, Iterations, Kind, Mapping, MultiInstance, NodeIndex, Source, TaskEvent, UserTask};

impl Reader<'_> {
    pub(super) fn activity(&mut self, element: &Element, index: NodeIndex) {
        if element.child("standardLoopCharacteristics").is_some() {
            self.unsupported(element, "a standard loop");
        }
        let (activity_type, kind) = match element.tag.as_str() {
            "process" => ("processDefinition", Some(Kind::Scope)),
            "subProcess" if is_true(element.attribute("triggeredByEvent")) => {
                ("subProcess", Some(Kind::EventSubprocess))
            }
            "subProcess" => ("subProcess", Some(Kind::Scope)),
            "callActivity" => ("callActivity", self.call(element)),
            "userTask" => ("userTask", Some(self.user_task(element))),
            "serviceTask" => ("serviceTask", self.required_implementation(element)),
            "sendTask" => ("sendTask", self.required_implementation(element)),
            "scriptTask" => ("scriptTask", self.script_task(element)),
            "receiveTask" if element.attribute("messageRef").is_none() => ("receiveTask", Some(Kind::Wait)),
            "receiveTask" => {
                self.at(index).trigger = self.message(element);
                self.add_catcher(element, index, index);
                ("receiveTask", Some(Kind::Wait))
            }
            "task" => ("task", None),
            "manualTask" => ("manualTask", None),
            "exclusiveGateway" => ("exclusiveGateway", Some(Kind::ExclusiveGateway)),
            "parallelGateway" => ("parallelGateway", Some(Kind::ParallelGateway)),
            "inclusiveGateway" => ("inclusiveGateway", Some(Kind::InclusiveGateway)),
            "eventBasedGateway" => ("eventBasedGateway", Some(Kind::EventGateway)),
            tag => return self.unsupported(element, format_args!("a '{tag}'")),
        };
        let node = self.at(index);
        node.activity_type = activity_type;
        node.kind = kind.unwrap_or(Kind::Pass);
        node.is_scope |= matches!(node.kind, Kind::Scope | Kind::EventSubprocess | Kind::Call(_));
    }

    /// What a service task or a throwing message event does, if the model says.
    pub(super) fn implementation(&mut self, element: &Element) -> Option<Kind> {
        if element.camunda("type") == Some("external") {
            let topic = self.required(element, element.camunda("topic"), "a topic");
            return Some(Kind::External(topic.unwrap_or_default().into()));
        } else if let Some(kind) = element.camunda("type") {
            self.unsupported(element, format_args!("a task of type '{kind}'"));
        } else if let Some(java) = element.camunda("class").or(element.camunda("delegateExpression")) {
            self.unsupported(element, format_args!("the Java delegate '{java}'"));
        } else {
            let expression = self.expression(element, Some(element.camunda("expression")?));
            let result = element.camunda("resultVariable").or(element.camunda("resultVariableName")).map(Into::into);
            return Some(expression.map_or(Kind::Pass, |expression| Kind::Evaluate { expression, result }));
        }
        Some(Kind::Pass)
    }

    fn required_implementation(&mut self, element: &Element) -> Option<Kind> {
        let kind = self.implementation(element);
        // A connector is reported where the extensions are read.
        if element.extensions("connector").next().is_some() {
            kind
        } else {
            self.required(element, kind, "an expression")
        }
    }

    fn script_task(&mut self, element: &Element) -> Option<Kind> {
        let script = self.required(element, element.child("script"), "an inline script")?;
        let expression = self.script(script, element.attribute("scriptFormat"))?;
        Some(Kind::Evaluate { expression, result: element.camunda("resultVariable").map(Into::into) })
    }

    fn user_task(&mut self, element: &Element) -> Kind {
        let performer = |tag| element.child(tag)?.child("resourceAssignmentExpression")?.child("formalExpression");
        if performer("potentialOwner").is_some() {
            self.unsupported(element, "'potentialOwner'; use camunda:candidateGroups or camunda:candidateUsers");
        }
        let listeners = element.extensions("taskListener").filter_map(|listener| {
            let event = match listener.attribute("event").unwrap_or_default() {
                "create" => TaskEvent::Create,
                "assignment" => TaskEvent::Assignment,
                "update" => TaskEvent::Update,
                "complete" => TaskEvent::Complete,
                "delete" => TaskEvent::Delete,
                other => {
                    self.unsupported(listener, format_args!("a task listener for the event '{other}'"));
                    return None;
                }
            };
            Some((event, self.listener(listener)?))
        });
        let listeners = listeners.collect();
        let mut read = |source| self.expression(element, source);
        Kind::UserTask(Box::new(UserTask {
            name: read(element.attribute("name")),
            description: read(element.child("documentation").map(Element::text)),
            assignee: read(element.camunda("assignee").or(performer("humanPerformer").map(Element::text))),
            candidate_users: read(element.camunda("candidateUsers")),
            candidate_groups: read(element.camunda("candidateGroups")),
            due: read(element.camunda("dueDate")),
            follow_up: read(element.camunda("followUpDate")),
            priority: read(element.camunda("priority")),
            form_key: read(element.camunda("formKey")),
            listeners,
        }))
    }

    fn call(&mut self, element: &Element) -> Option<Kind> {
        if element.camunda("variableMappingClass").or(element.camunda("variableMappingDelegateExpression")).is_some() {
            self.unsupported(element, "a Java variable mapping");
        }
        let binding = match element.camunda("calledElementBinding").unwrap_or("latest") {
            "latest" => Binding::Latest,
            "deployment" => Binding::Deployment,
            "version" => {
                let version = self.required(element, element.camunda("calledElementVersion"), "a calledElementVersion");
                Binding::Version(self.expression(element, version)?)
            }
            other => {
                self.unsupported(element, format_args!("the binding '{other}'"));
                return None;
            }
        };
        let business_key = element.extensions("in").find_map(|input| input.attribute("businessKey"));
        let key = self.required(element, element.attribute("calledElement"), "a calledElement");
        Some(Kind::Call(Box::new(Call {
            binding,
            business_key: self.expression(element, business_key),
            inputs: element.extensions("in").filter_map(|input| self.mapping(input)).collect(),
            outputs: element.extensions("out").filter_map(|output| self.mapping(output)).collect(),
            key: self.expression(element, key)?,
        })))
    }

    fn mapping(&mut self, element: &Element) -> Option<Mapping> {
        let source = if element.attribute("variables") == Some("all") {
            Source::All
        } else if element.attribute("businessKey").is_some() {
            return None;
        } else {
            let target = self.required(element, element.attribute("target"), "a target")?.into();
            match element.attribute("source") {
                Some(name) => Source::Variable { name: name.into(), target },
                None => {
                    let source = self.required(element, element.attribute("sourceExpression"), "a source");
                    Source::Expression { expression: self.expression(element, source)?, target }
                }
            }
        };
        Some(Mapping { source, local: is_true(element.attribute("local")) })
    }

    pub(super) fn multi_instance(&mut self, element: &Element, body: NodeIndex, inner: NodeIndex) -> Option<()> {
        if !self.process[inner].outputs.is_empty() {
            self.problem(element, "A multi-instance activity cannot have output parameters");
        }
        let text = |tag| element.child(tag).map(Element::text).filter(|text| !text.is_empty());
        let source = match (text("loopCardinality"), element.camunda("collection").or(text("loopDataInputRef"))) {
            (_, Some(collection)) if !collection.contains('{') => Iterations::Variable(collection.into()),
            (_, Some(collection)) => Iterations::Collection(self.expression(element, Some(collection))?),
            (count, None) => {
                let count = self.required(element, count, "a cardinality or a collection");
                Iterations::Count(self.expression(element, count)?)
            }
        };
        let item = element.child("inputDataItem").and_then(|item| item.attribute("name"));
        self.at(body).kind = Kind::Loop(Box::new(MultiInstance {
            inner,
            source,
            sequential: is_true(element.attribute("isSequential")),
            element: element.camunda("elementVariable").or(item).map(Into::into),
            completion: self.expression(element, text("completionCondition")),
        }));
        self.at(inner).is_scope = true;
        Some(())
    }
}
