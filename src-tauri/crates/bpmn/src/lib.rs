//! BPMN 2.0 files read into validated definitions.
