//! Typed values, the JUEL expression language as Camunda 7 evaluates it, and sandboxed JavaScript.

pub mod date;
mod juel;
pub mod script;
mod value;

pub use juel::{Expression, Fault, Host, Operand};
pub use value::{File, Kind, Serialized, Value};
