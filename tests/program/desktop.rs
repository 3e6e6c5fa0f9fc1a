//! A private X server, in which tests press real keys and read the real screen.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::{Rgb, RgbImage};
use tempfile::TempDir;

/// How long a slow, busy machine may take over anything. Nothing is timed against it.
const PATIENCE: Duration = Duration::from_secs(90);

/// Tries `attempt` until it gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A process that is ended with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
        }
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    _server: Running,
    display: String,
    screen: TempDir,
}

pub struct Window<'a> {
    pub program: Running,
    desktop: &'a Desktop,
    id: String,
}

impl Desktop {
    pub fn new() -> Self {
        let screen = TempDir::new().unwrap();
        let mut command = Command::new("Xvfb");
        command
            .args(
                "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1024x768x24 -fbdir"
                    .split(' '),
            )
            .arg(screen.path());
        let mut server = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb; scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            _server: Running(server),
            display: format!(":{number}"),
            screen,
        }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool; scripts/test installs it").stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// Gives a command this display.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display)
    }

    /// Starts a program, and waits for its window, which it puts in the top left corner.
    pub fn start(&self, command: &mut Command, title: &str) -> Window<'_> {
        let printed = std::fs::File::create(self.screen.path().join("stdout")).unwrap();
        let command = command.env("DISPLAY", &self.display);
        let mut program = Running(command.stdout(printed).spawn().unwrap());
        let id = eventually("the window", || {
            assert_eq!(program.0.try_wait().unwrap(), None, "{command:?} has ended");
            self.xdotool(&format!("search --onlyvisible --name {title}"))
                .lines()
                .next()
                .map(String::from)
        });
        if std::env::var_os("ENVBUMP_UNDER_TEST").is_some() {
            // Wine is still placing a window that it has just shown, and would miss the move.
            std::thread::sleep(Duration::from_secs(1));
        }
        self.xdotool(&format!("windowmove {id} 0 0 windowfocus --sync {id}"));
        Window {
            program,
            desktop: self,
            id,
        }
    }
}

impl Window<'_> {
    /// Runs xdotool commands, in which `%` stands for this window.
    pub fn send(&self, commands: &str) -> String {
        self.desktop.xdotool(&commands.replace('%', &self.id))
    }

    /// All that the program has printed so far.
    pub fn printed(&self) -> String {
        std::fs::read_to_string(self.desktop.screen.path().join("stdout")).unwrap()
    }

    pub fn drag(&self, [x, y]: [i32; 2], [right, down]: [i32; 2]) {
        self.send(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {} {} mouseup 1",
            x + right,
            y + down
        ));
    }

    /// Xvfb keeps its screen in a file whose last bytes are the pixels, in BGRX.
    pub fn screenshot(&self, (width, height): (u32, u32)) -> RgbImage {
        let file = std::fs::read(self.desktop.screen.path().join("Xvfb_screen0")).unwrap();
        let pixels: &[[u8; 4]] = file[file.len() - 1024 * 768 * 4..].as_chunks().0;
        RgbImage::from_fn(width, height, |x, y| {
            let [blue, green, red, _] = pixels[(1024 * y + x) as usize];
            Rgb([red, green, blue])
        })
    }

    #[track_caller]
    pub fn shows(&self, expected: &RgbImage) {
        let matches = || {
            crate::support::within(1, &self.screenshot(expected.dimensions()), expected) >= 0.999
        };
        eventually("the expected picture", || matches().then_some(()));
    }

    /// Presses Escape, after which the program must end well.
    pub fn quit(mut self) {
        self.send("key Escape");
        assert!(eventually("the program to end", || self.program.0.try_wait().unwrap()).success());
    }
}
