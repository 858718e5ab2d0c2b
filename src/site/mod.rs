//! A whole site: state machines with no I/O.
