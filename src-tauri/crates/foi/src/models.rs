//! The bundled models.

/// Each as its resource name and its XML.
pub const MODELS: &[(&str, &str)] = &[
    ("intake.bpmn", include_str!("../../../../workflows/foi/intake.bpmn")),
    ("ministries.bpmn", include_str!("../../../../workflows/foi/ministries.bpmn")),
];
