//! Runs the program in a folder of its own, and measures its pictures.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const SOFTPIPE: (&str, &str) = ("GALLIUM_DRIVER", "softpipe");
pub const LLVMPIPE: (&str, &str) = ("GALLIUM_DRIVER", "llvmpipe");

/// `scripts/test-windows` puts the Windows build in the place of the one that cargo made.
pub fn program() -> String {
    std::env::var("ENVBUMP_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_envbump").into())
}

pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

impl Sandbox {
    /// With no display and no toolkit, and with Mesa even where there is a GPU.
    pub fn new() -> Self {
        let sandbox = Self {
            folder: TempDir::new().unwrap(),
            variables: Vec::new(),
        };
        let mesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
        sandbox
            .with(("CG_TOOLKIT", "none"))
            .with(("LIBGL_ALWAYS_SOFTWARE", "1"))
            .with(("__EGL_VENDOR_LIBRARY_FILENAMES", mesa))
    }

    pub fn with_toolkit() -> Self {
        Self::new().with((
            "CG_TOOLKIT",
            &std::env::var("CG_TOOLKIT").unwrap_or_default(),
        ))
    }

    pub fn with(mut self, (name, value): (&str, &str)) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn open(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_under("", arguments)
    }

    /// The same, started by a program such as `env` or `prlimit`.
    pub fn command_under(&self, wrapper: &str, arguments: &str) -> Command {
        let mut words = shlex::split(wrapper).unwrap();
        words.push(program());
        words.extend(shlex::split(arguments).unwrap());
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.folder);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .envs(self.variables.iter().cloned());
        command
    }

    #[track_caller]
    pub fn exits(&self, status: i32, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        let said = [&output.stdout, &output.stderr]
            .map(|bytes| String::from_utf8_lossy(bytes))
            .concat();
        assert_eq!(
            output.status.code(),
            Some(status),
            "envbump {arguments}\n{said}"
        );
        output
    }

    /// Runs a command that must succeed, and returns its warnings.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.exits(0, arguments).stderr).unwrap()
    }

    /// The command must exit with 2 and say all of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let message = String::from_utf8(self.exits(2, arguments).stderr).unwrap();
        assert!(
            words.iter().all(|word| message.contains(word)),
            "envbump {arguments} should say {words:?}, but says: {message}"
        );
    }

    #[track_caller]
    pub fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_slice(&self.exits(status, &format!("{arguments} --json")).stdout).unwrap()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbImage {
        self.run(&format!("render {arguments} -o rendered.png"));
        self.open("rendered.png")
    }
}

/// Where the toolkit keeps the folders of its samples.
pub fn sample_folder() -> PathBuf {
    let root = std::env::var("CG_TOOLKIT").unwrap_or("/usr/share/doc/nvidia-cg-doc".into());
    Path::new(&root).join("examples/OpenGL/basic")
}

/// Each pixel's largest difference in any channel.
pub fn errors<'a>(a: &'a RgbImage, b: &'a RgbImage) -> impl Iterator<Item = u8> + 'a {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).map(|(a, b)| {
        (0..3)
            .map(|channel| a[channel].abs_diff(b[channel]))
            .max()
            .unwrap()
    })
}

/// The share of pixels that differ by no more than `levels`.
pub fn within(levels: u8, a: &RgbImage, b: &RgbImage) -> f64 {
    errors(a, b).filter(|&error| error <= levels).count() as f64 / a.pixels().len() as f64
}

pub fn numbers(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

/// Flags for a random camera and model matrix.
pub fn pose(random: &mut fastrand::Rng) -> String {
    let mut up_to = |size: f32| size * (2.0 * random.f32() - 1.0);
    let settings = [
        format!("eye-angle={}", up_to(3.0)),
        format!("eye-height={}", up_to(3.0)),
        format!("eye-distance={}", 5.0 + up_to(1.0)),
        format!("spin={}", up_to(360.0)),
        format!("axis={},{},{}", up_to(1.0), up_to(1.0), up_to(1.0)),
        format!("translate={},{},{}", up_to(0.5), up_to(0.5), up_to(0.5)),
    ];
    settings.map(|setting| format!("--set {setting}")).join(" ")
}
