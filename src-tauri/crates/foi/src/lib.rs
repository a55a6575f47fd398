//! Freedom-of-information requests.
