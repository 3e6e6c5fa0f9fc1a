//! From figures to a yes or a no. `docs/comparing.md` has the measurements behind the limits.

use serde_json::{Value, json};

use crate::tools::compare::metrics::{Figures, IDENTICAL_PSNR};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Measure {
    /// For one driver: the share of pixels that are off by more than one level (limit 0.001)
    Strict,
    /// Across drivers: a score made from FLIP at two sizes (limit 0.22)
    Perceptual,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    measure: Measure,
    limit: f64,
}

impl Verdict {
    pub fn new(measure: Measure, limit: Option<f64>) -> Self {
        let usual = if measure == Measure::Strict {
            0.001
        } else {
            0.22
        };
        Self {
            measure,
            limit: limit.unwrap_or(usual),
        }
    }

    pub fn passes(&self, figures: &Figures) -> bool {
        match self.measure {
            Measure::Strict => figures.within_1 >= 1.0 - self.limit,
            Measure::Perceptual => figures.score <= self.limit,
        }
    }

    /// The figures as labelled lines, with the verdict last.
    pub fn lines(&self, figures: &Figures) -> [(&'static str, String); 6] {
        let outcome = if self.passes(figures) { "PASS" } else { "FAIL" };
        let rule = match self.measure {
            Measure::Strict => {
                format!(
                    "strict: {:.3}% within one level",
                    100.0 * (1.0 - self.limit)
                )
            }
            Measure::Perceptual => format!("perceptual: a score up to {}", self.limit),
        };
        let psnr = if figures.psnr == IDENTICAL_PSNR {
            "infinite".into()
        } else {
            format!("{:.1} dB", figures.psnr)
        };
        [
            ("identical", format!("{:.3}%", 100.0 * figures.identical)),
            (
                "within one level",
                format!("{:.3}%", 100.0 * figures.within_1),
            ),
            ("largest error", format!("{} of 255", figures.max)),
            ("PSNR", psnr),
            (
                "FLIP",
                format!("mean {:.4}, score {:.3}", figures.flip, figures.score),
            ),
            ("verdict", format!("{outcome} ({rule})")),
        ]
    }

    pub fn json(&self, figures: &Figures) -> Value {
        json!({
            "pass": self.passes(figures),
            "identical": figures.identical,
            "within_1": figures.within_1,
            "max": figures.max,
            "psnr": figures.psnr,
            "flip": figures.flip,
            "score": figures.score,
            "verdict": if self.measure == Measure::Strict { "strict" } else { "perceptual" },
            "limit": self.limit,
        })
    }
}
