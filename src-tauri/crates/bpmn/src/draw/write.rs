//! A drawing as BPMN XML.

use std::collections::BTreeSet;

use xml::escape::escape_str_attribute as escaped;

use super::layout::{Bounds, Layout};
use super::{Drawing, Due, Flow, Node, Shape};

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" xmlns:di="http://www.omg.org/spec/DD/20100524/DI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:camunda="http://camunda.org/schema/1.0/bpmn" xmlns:bioc="http://bpmn.io/schema/bpmn/biocolor/1.0" id="definitions" targetNamespace="urn:laneway:generated">"#;

impl Drawing {
    /// Ids must be XML names, and every text must pass [`super::is_writable`].
    pub fn to_xml(&self) -> String {
        let (key, name) = (&self.key, escaped(&self.name));
        let mut lines = vec![
            HEAD.to_owned(),
            format!(
                r#"<bpmn:collaboration id="collaboration"><bpmn:participant id="pool" name="{name}" processRef="{key}"/></bpmn:collaboration>"#
            ),
            format!(r#"<bpmn:process id="{key}" name="{name}" isExecutable="true">"#),
            format!(r#"<bpmn:laneSet id="lanes">{}</bpmn:laneSet>"#, self.lanes()),
        ];
        lines.extend(self.nodes.iter().map(|node| self.node(node)));
        lines.extend(self.flows.iter().map(|flow| self.flow(flow)));
        lines.push("</bpmn:process>".to_owned());
        let awaited = |node: &Node| if let Shape::Receive { message } = node.shape { Some(message) } else { None };
        let messages: BTreeSet<_> = self.nodes.iter().filter_map(awaited).collect();
        lines.extend(messages.iter().map(|name| format!(r#"<bpmn:message id="{name}" name="{name}"/>"#)));
        lines.push(
            r#"<bpmndi:BPMNDiagram id="diagram"><bpmndi:BPMNPlane id="plane" bpmnElement="collaboration">"#.to_owned(),
        );
        lines.extend(self.diagram(&self.layout()));
        lines.push("</bpmndi:BPMNPlane></bpmndi:BPMNDiagram>\n</bpmn:definitions>\n".to_owned());
        lines.join("\n")
    }

    fn lanes(&self) -> String {
        let mut members = vec![String::new(); self.lanes.len()];
        for node in &self.nodes {
            members[node.lane] += &format!("<bpmn:flowNodeRef>{}</bpmn:flowNodeRef>", node.id);
        }
        let lane = |(index, (name, members)): (usize, (&String, String))| {
            format!("\n<bpmn:lane id=\"lane_{index}\" name=\"{}\">{members}</bpmn:lane>", escaped(name))
        };
        self.lanes.iter().zip(members).enumerate().map(lane).collect()
    }

    fn node(&self, node: &Node) -> String {
        let common = format!(r#"id="{}" name="{}""#, node.id, escaped(&node.name));
        match &node.shape {
            Shape::Start => format!("<bpmn:startEvent {common}/>"),
            Shape::End => format!("<bpmn:endEvent {common}/>"),
            Shape::Step => format!("<bpmn:task {common}/>"),
            Shape::Choice => format!("<bpmn:exclusiveGateway {common}/>"),
            Shape::Receive { message } => format!(r#"<bpmn:receiveTask {common} messageRef="{message}"/>"#),
            Shape::Call { topic } => {
                format!(r#"<bpmn:serviceTask {common} camunda:type="external" camunda:topic="{}"/>"#, escaped(topic))
            }
            Shape::Schedule { cron } => {
                format!("<bpmn:startEvent {common}>{}</bpmn:startEvent>", timer("timeCycle", cron))
            }
            Shape::Pause { duration } => {
                let timer = timer("timeDuration", duration);
                format!("<bpmn:intermediateCatchEvent {common}>{timer}</bpmn:intermediateCatchEvent>")
            }
            Shape::Timer { host, due } => {
                let timer = match due {
                    Due::After(duration) => timer("timeDuration", duration),
                    Due::At(variable) => timer("timeDate", &format!("${{{variable}}}")),
                };
                let host = &self.nodes[*host].id;
                format!(r#"<bpmn:boundaryEvent {common} attachedToRef="{host}">{timer}</bpmn:boundaryEvent>"#)
            }
        }
    }

    fn flow(&self, flow: &Flow) -> String {
        let name = flow.name.as_ref().map(|name| format!(r#" name="{}""#, escaped(name))).unwrap_or_default();
        let condition = flow.condition.as_ref().map(|condition| {
            format!(
                r#"<bpmn:conditionExpression xsi:type="bpmn:tFormalExpression">${{{}}}</bpmn:conditionExpression>"#,
                escaped(condition)
            )
        });
        let (id, from, to, condition) =
            (&flow.id, &self.nodes[flow.from].id, &self.nodes[flow.to].id, condition.unwrap_or_default());
        format!(
            r#"<bpmn:sequenceFlow id="{id}"{name} sourceRef="{from}" targetRef="{to}">{condition}</bpmn:sequenceFlow>"#
        )
    }

    fn diagram(&self, layout: &Layout) -> Vec<String> {
        let shape = |id: &str, extra: &str, at: &Bounds| {
            format!(r#"<bpmndi:BPMNShape id="{id}_di" bpmnElement="{id}"{extra}>{}</bpmndi:BPMNShape>"#, bounds(at))
        };
        let level = r#" isHorizontal="true""#;
        let mut lines = vec![shape("pool", level, &layout.pool)];
        lines.extend(layout.lanes.iter().enumerate().map(|(index, at)| shape(&format!("lane_{index}"), level, at)));
        for (node, at) in self.nodes.iter().zip(&layout.nodes) {
            let extra = match node.paint {
                _ if node.shape == Shape::Choice => r#" isMarkerVisible="true""#.to_owned(),
                Some(paint) => format!(r#" bioc:stroke="{}" bioc:fill="{}""#, paint.stroke, paint.fill),
                None => String::new(),
            };
            lines.push(shape(&node.id, &extra, at));
        }
        for (Flow { id, name, .. }, route) in self.flows.iter().zip(&layout.routes) {
            let points: String =
                route.points.iter().map(|(x, y)| format!(r#"<di:waypoint x="{x}" y="{y}"/>"#)).collect();
            let label = name.as_ref().map(|_| format!("<bpmndi:BPMNLabel>{}</bpmndi:BPMNLabel>", bounds(&route.label)));
            let label = label.unwrap_or_default();
            lines
                .push(format!(r#"<bpmndi:BPMNEdge id="{id}_di" bpmnElement="{id}">{points}{label}</bpmndi:BPMNEdge>"#));
        }
        lines
    }
}

fn timer(tag: &str, value: &str) -> String {
    let when = format!(r#"<bpmn:{tag} xsi:type="bpmn:tFormalExpression">{}</bpmn:{tag}>"#, escaped(value));
    format!("<bpmn:timerEventDefinition>{when}</bpmn:timerEventDefinition>")
}

fn bounds(Bounds { x, y, width, height }: &Bounds) -> String {
    format!(r#"<dc:Bounds x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}
