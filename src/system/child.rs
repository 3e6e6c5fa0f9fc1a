//! Runs another program as a filter: text in, text out, and no file in between.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::interrupt::running_children;

/// The most that a child may write to each of its two streams.
const OUTPUT_MIB: u64 = 16;

pub struct Finished {
    pub is_success: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Feeds `input` to the command, and kills it if it has not ended within `limit`.
pub fn run(mut command: Command, input: &[u8], limit: Duration) -> Result<Finished> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut children = running_children();
    let mut child = command.spawn().context("it cannot be started")?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let id = child.id();
    children.push(child);
    drop(children);

    // Each pipe has a thread, since a full pipe would stop the child.
    thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        let stdout = scope.spawn(|| read_within_limit(stdout));
        let stderr = scope.spawn(|| read_within_limit(stderr));
        let is_success = wait(id, limit)?;
        let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().unwrap_or_default());
        ensure!(
            (stdout.len().max(stderr.len()) as u64) < OUTPUT_MIB << 20,
            "it writes more than the limit of {OUTPUT_MIB} MiB"
        );
        Ok(Finished {
            is_success,
            stdout,
            stderr,
        })
    })
}

fn read_within_limit(pipe: Option<impl Read>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        let _ = pipe.take(OUTPUT_MIB << 20).read_to_end(&mut bytes);
    }
    bytes
}

fn wait(id: u32, limit: Duration) -> Result<bool> {
    let started = Instant::now();
    loop {
        let mut children = running_children();
        let place = children.iter().position(|child| child.id() == id);
        let place = place.context("it has gone")?;
        if let Some(status) = children[place].try_wait()? {
            children.remove(place).wait()?;
            return Ok(status.success());
        }
        if started.elapsed() > limit {
            let _ = children[place].kill();
            children.remove(place).wait()?;
            bail!("it was stopped after {} seconds", limit.as_secs_f32());
        }
        drop(children);
        thread::sleep(Duration::from_millis(2));
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const PATIENT: Duration = Duration::from_secs(60);

    #[test]
    fn more_than_a_pipe_holds_goes_in_and_comes_out() {
        let input = vec![b'x'; 1 << 20];
        let finished = run(Command::new("cat"), &input, PATIENT).unwrap();
        assert!(finished.is_success && finished.stdout == input);
    }

    #[test]
    fn a_child_that_never_ends_or_never_stops_writing_is_stopped() {
        let mut sleeper = Command::new("sleep");
        sleeper.arg("1000");
        let error = run(sleeper, b"", Duration::from_millis(50)).err().unwrap();
        assert!(error.to_string().contains("stopped after"), "{error}");

        let error = run(Command::new("yes"), b"", PATIENT).err().unwrap();
        assert!(error.to_string().contains("16 MiB"), "{error}");
    }
}
