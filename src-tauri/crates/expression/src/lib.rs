//! Typed values and the JUEL expression language, as Camunda 7 evaluates it.

pub mod date;
mod juel;
mod value;

pub use juel::{Expression, Fault, Host, Operand};
pub use value::{File, Kind, Serialized, Value};
