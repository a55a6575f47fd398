//! The BPMN interpreter.
