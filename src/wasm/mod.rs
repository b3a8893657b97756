//! The binding. Only plain data crosses it, and whatever may take long is a `Job`.

mod functions;
mod job;
mod plain;
mod run;
mod source;
