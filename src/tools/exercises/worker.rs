//! The process in which answers run. If one hangs or crashes the driver, only this is lost.
//!
//! It is this program again, started as `envbump check --worker`. It reads a line of JSON for each
//! answer, and writes one with the mark. An empty line only says that it is still at work.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{BufRead, BufReader, Write, stdin, stdout};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::course::EXERCISES;
use super::exercise::Task;
use super::function;
use super::mark::Mark;
use super::shader_pair::Examiner;
use super::source::StudentFile;
use super::submission::Submission;
use crate::gl::Gl;
use crate::host::context::Profile;

/// No student's code runs while the driver starts, so a slow machine may take its time.
const TIME_TO_START: Duration = Duration::from_secs(120);

/// A running worker, as the process that started it sees it.
pub struct Worker {
    process: Child,
    requests: ChildStdin,
    lines: Receiver<String>,
}

/// Why a worker gave no reply. It is of no more use.
pub enum Fault {
    Silent,
    Crashed(String),
}

impl Worker {
    pub fn start() -> Result<Self> {
        let mut process = Command::new(std::env::current_exe()?)
            .args(["check", "--worker"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start a process to run the answers in")?;
        let requests = process.stdin.take().context("the worker has no input")?;
        let output = process.stdout.take().context("the worker has no output")?;
        // A pipe cannot be read with a time limit, but a channel can.
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                let _ = sender.send(line);
            }
        });
        let mut worker = Self {
            process,
            requests,
            lines,
        };
        match worker.reply(TIME_TO_START) {
            Ok(_) => Ok(worker),
            Err(Fault::Silent) => bail!("the OpenGL driver does not start; try `envbump doctor`"),
            Err(Fault::Crashed(cause)) => bail!("cannot run the answers: {cause}"),
        }
    }

    pub fn mark(&mut self, submission: &Submission, limit: Duration) -> Result<Mark, Fault> {
        let sources = submission.sources.iter();
        let sources = Vec::from_iter(sources.map(|source| [&source.name, &source.text]));
        let request = format!("{}\n", json!([submission.number, sources]));
        // If the worker has died, waiting for its reply will tell.
        let _ = self.requests.write_all(request.as_bytes());
        let reply = self.reply(limit)?;
        Ok(Mark {
            pass: reply["pass"] == true,
            mistake: reply["mistake"].as_str().map(String::from),
            message: reply["message"].as_str().unwrap_or_default().into(),
        })
    }

    fn reply(&mut self, limit: Duration) -> Result<Value, Fault> {
        loop {
            let line = match self.lines.recv_timeout(limit) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => return Err(Fault::Silent),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Crashed("the driver crashed".into()));
                }
            };
            if let Ok(reply @ Value::Object(_)) = serde_json::from_str(&line) {
                return match reply["error"].as_str() {
                    Some(error) => Err(Fault::Crashed(error.into())),
                    None => Ok(reply),
                };
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The worker's own side, which lasts until its input ends or something goes wrong.
pub fn serve() {
    if let Err(error) = mark_each_request() {
        say(json!({ "error": format!("{error:#}") }));
    }
}

fn mark_each_request() -> Result<()> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for line in stdin().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        // Whoever started us has gone, and the main thread may be stuck in the driver.
        std::process::exit(0);
    });

    let gl = Gl::headless(Profile::Core)?;
    say(json!({}));
    let mut examiners = HashMap::new();
    for request in requests {
        let (number, files): (usize, Vec<[String; 2]>) = serde_json::from_str(&request)?;
        let exercise = *EXERCISES.get(number).context("there is no such exercise")?;
        let sources = Vec::from_iter(
            files
                .into_iter()
                .map(|[name, text]| StudentFile { name, text }),
        );
        let mark = match (&exercise.task, sources.as_slice()) {
            (Task::Function(task), [answer]) => function::mark(&gl, task, answer)?,
            (Task::ShaderPair(task), [vertex, fragment]) => {
                let examiner = match examiners.entry(number) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Examiner::new(&gl, exercise, || say(""))?),
                };
                examiner.mark(task, vertex, fragment)?
            }
            _ => bail!("these are not the files of {}", exercise.name),
        };
        say(json!({ "pass": mark.pass, "mistake": mark.mistake, "message": mark.message }));
    }
    Ok(())
}

fn say(line: impl std::fmt::Display) {
    let _ = writeln!(stdout(), "{line}");
}
