//! Typed values and the JUEL expression language.
