//! What the user should know, though it did not stop the work.

/// Up to this many warnings of one kind are each given in full. More become one, with a count.
const FEW: usize = 3;

/// Warnings in the order in which they arose. One that is repeated word for word is kept once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warnings {
    groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq)]
struct Group {
    kind: Option<&'static str>,
    first_few: Vec<String>,
    count: usize,
}

impl Warnings {
    pub fn push(&mut self, text: impl Into<String>) {
        self.add(None, text.into());
    }

    /// For a warning that an input can cause any number of times. `kind` ends the sentence
    /// "and 12 more …", as "maps that are left out" does.
    pub fn push_alike(&mut self, kind: &'static str, text: impl Into<String>) {
        self.add(Some(kind), text.into());
    }

    /// One text for each warning, or for each kind of which there are many.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for group in &self.groups {
            if let Some(kind) = group.kind
                && group.count > FEW
            {
                let (first, others) = (&group.first_few[0], group.count - 1);
                lines.push(format!("{first} (and {others} more {kind})"));
            } else {
                lines.extend_from_slice(&group.first_few);
            }
        }
        lines
    }

    /// Writes them to stderr.
    pub fn print(&self) {
        super::messages::warn(&self.lines());
    }

    fn add(&mut self, kind: Option<&'static str>, text: String) {
        for group in &mut self.groups {
            if group.first_few.contains(&text) {
                return;
            }
            if kind.is_some() && group.kind == kind {
                group.count += 1;
                if group.count <= FEW {
                    group.first_few.push(text);
                }
                return;
            }
        }
        self.groups.push(Group {
            kind,
            first_few: vec![text],
            count: 1,
        });
    }
}

/// Takes in other warnings: `warnings.extend(others.lines())`.
impl Extend<String> for Warnings {
    fn extend<Texts: IntoIterator<Item = String>>(&mut self, texts: Texts) {
        for text in texts {
            self.push(text);
        }
    }
}

#[test]
fn many_of_a_kind_become_one_with_a_count() {
    let lines = |count: usize| {
        let mut warnings = Warnings::default();
        for number in 1..=count {
            warnings.push_alike("lines", format!("line {number}"));
            warnings.push("no sky");
        }
        warnings.lines()
    };
    assert_eq!(lines(3), ["line 1", "line 2", "line 3", "no sky"]);
    assert_eq!(lines(5000), ["line 1 (and 4999 more lines)", "no sky"]);
}
