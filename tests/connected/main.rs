//! The console when RMA holds the record.

#![cfg(test)]
