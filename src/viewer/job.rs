//! Slow work on another thread, so that the window keeps answering.

use std::sync::mpsc::{self, Receiver};

use winit::event_loop::EventLoopProxy;

/// Lets another thread ask for the window to be drawn again.
pub type Waker = EventLoopProxy<()>;

pub struct Job<T> {
    receiver: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    /// The window is woken when the work is done.
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let waker = waker.clone();
        std::thread::spawn(move || {
            // Either fails only if the window has been closed.
            let _ = sender.send(work());
            let _ = waker.send_event(());
        });
        Self { receiver }
    }

    /// Nothing, while the work goes on.
    pub fn result(&self) -> Option<T> {
        self.receiver.try_recv().ok()
    }
}
