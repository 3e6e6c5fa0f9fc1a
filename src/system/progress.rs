//! A line on the terminal that says what a long job is doing.

use std::io::{IsTerminal, Write, stderr};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A job that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Jobs run side by side, but only the one that holds this lock writes.
static LINE: Mutex<()> = Mutex::new(());
/// How many columns of the terminal's last line are written on.
static WIDTH: AtomicUsize = AtomicUsize::new(0);

/// Shows its text and the time so far until it is dropped. If stderr is not a terminal, it shows
/// nothing, so that logs stay clean.
pub struct Progress {
    printer: Option<(Sender<String>, JoinHandle<()>)>,
}

impl Progress {
    pub fn new(text: String) -> Self {
        if !stderr().is_terminal() {
            return Self { printer: None };
        }
        let (sender, texts) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || print(text, &texts));
        Self {
            printer: thread.ok().map(|thread| (sender, thread)),
        }
    }

    pub fn loading(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str());
        Self::new(format!("loading {}", name.display()))
    }

    pub fn say(&self, text: String) {
        if let Some((sender, _)) = &self.printer {
            let _ = sender.send(text);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.printer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// Writes over one line until the sender is gone, and then wipes it.
fn print(mut text: String, texts: &Receiver<String>) {
    let start = Instant::now();
    let mut turn = None;
    loop {
        match texts.recv_timeout(REFRESH) {
            Ok(newer) => text = newer,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if turn.is_none() && start.elapsed() > PATIENCE {
            turn = LINE.try_lock().ok();
        }
        if turn.is_some() {
            // A line that wraps cannot be written over, so the text is cut.
            let seconds = start.elapsed().as_secs_f32();
            let line = format!("envbump: {text:.56} ({seconds:.1} s)");
            let width = WIDTH.fetch_max(line.len(), Ordering::Relaxed);
            let _ = write!(stderr(), "\r{line:width$}");
        }
    }
    if turn.is_some() {
        wipe_line();
    }
}

/// Makes room for a message, which may come while a job is still running.
pub fn wipe_line() {
    let width = WIDTH.swap(0, Ordering::Relaxed);
    if width > 0 {
        let _ = write!(stderr(), "\r{:width$}\r", "");
    }
}
