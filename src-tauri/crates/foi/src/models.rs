//! The bundled models.

/// Each as its resource name and its XML.
pub const MODELS: &[(&str, &str)] = &[
    ("intake.bpmn", include_str!("../../../../workflows/foi/intake.bpmn")),
    ("ministries.bpmn", include_str!("../../../../workflows/foi/ministries.bpmn")),
    ("api-manager.bpmn", include_str!("../../../../workflows/foi/api-manager.bpmn")),
    ("fee.bpmn", include_str!("../../../../workflows/foi/fee.bpmn")),
    ("payment-outcome.bpmn", include_str!("../../../../workflows/foi/payment-outcome.bpmn")),
    ("email.bpmn", include_str!("../../../../workflows/foi/email.bpmn")),
    ("reminders.bpmn", include_str!("../../../../workflows/foi/reminders.bpmn")),
    ("cache-refresh.bpmn", include_str!("../../../../workflows/foi/cache-refresh.bpmn")),
];
