//! Tells people or programs how a build is going.

use crate::diagnostics::{Message, Place, Severity};
use crate::project::build::{Observer, Status};
use crate::project::plan::Task;
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;
use serde_json::json;
use std::io::{self, IsTerminal, Write};
use std::time::Instant;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum MessageFormat {
    /// With source lines, on standard error
    #[default]
    Human,
    /// One object a line, on standard output
    Json,
}

impl MessageFormat {
    pub fn print(self, message: &Message) {
        if self == MessageFormat::Json {
            let Message { code, text, rendered, place, .. } = message;
            let severity = if message.severity == Severity::Error { "error" } else { "warning" };
            let place = place.as_ref().map(
                |Place { file, line, column }| json!({"file": file.to_string_lossy(), "line": line, "column": column}),
            );
            return print_json(
                &json!({"kind": "message", "severity": severity, "code": code, "text": text, "place": place, "rendered": rendered}),
            );
        }
        let has_color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        _ = io::stderr().write_all(if has_color { &message.rendered_in_color } else { &message.rendered }.as_bytes());
    }
}

pub(super) struct Progress {
    format: MessageFormat,
    /// Hidden off a terminal.
    bar: ProgressBar,
    start: Instant,
    shown: FxHashSet<(Option<Place>, String)>,
    /// For each status.
    counts: [usize; 3],
    has_failed: bool,
}

impl Progress {
    pub fn new(format: MessageFormat) -> Self {
        let bar = if format == MessageFormat::Human { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Progress {
            format,
            bar: bar.with_style(style),
            start: Instant::now(),
            shown: FxHashSet::default(),
            counts: [0; 3],
            has_failed: false,
        }
    }

    /// Prints the totals, and returns whether the build succeeded.
    pub fn finish(self) -> bool {
        self.bar.finish_and_clear();
        let ([up_to_date, compiled, failed], seconds) = (self.counts, self.start.elapsed().as_secs_f64());
        match self.format {
            MessageFormat::Human => {
                _ = writeln!(
                    io::stderr(),
                    "{compiled} compiled, {up_to_date} up to date, {failed} failed in {seconds:.2} s"
                )
            }
            MessageFormat::Json => print_json(&json!({
                "kind": "summary", "success": !self.has_failed, "compiled": compiled, "up_to_date": up_to_date, "failed": failed,
            })),
        }
        !self.has_failed
    }

    /// Returns whether the message is new.
    fn show_once(&mut self, message: &Message) -> bool {
        self.has_failed |= message.severity == Severity::Error;
        let is_new = self.shown.insert((message.place.clone(), message.text.clone()));
        if is_new {
            self.bar.suspend(|| self.format.print(message));
        }
        is_new
    }

    fn print_line(&self, line: &str) {
        self.bar.suspend(|| _ = io::stderr().write_all(line.as_bytes()));
    }
}

impl Observer for Progress {
    fn begin(&mut self, task_count: usize) {
        self.bar.set_length(task_count as u64);
    }

    fn task_done(&mut self, task: &Task, status: Status, messages: &[Message]) {
        self.counts[status as usize] += 1;
        self.bar.inc(1);
        let news = messages.iter().filter(|message| self.show_once(message)).count();
        match (self.format, status) {
            (MessageFormat::Json, _) => {
                print_json(&json!({"kind": "shader", "output": task.label(), "status": status}))
            }
            (_, Status::Failed) if news > 0 => self.print_line(&format!("failed {}\n", task.label())),
            (_, Status::Compiled) if self.bar.is_hidden() => self.print_line(&format!("compiled {}\n", task.label())),
            (_, Status::Compiled) => self.bar.set_message(task.label()),
            _ => {}
        }
    }

    fn report(&mut self, message: &Message) {
        self.show_once(message);
    }
}

fn print_json(object: &serde_json::Value) {
    _ = io::stdout().write_all(format!("{object}\n").as_bytes());
}
