//! Joins a story's files into one text for the compiler, and traces its errors back to them.

use super::{choices, conditions, escapes, patches};
use bladeink_compiler::{Compiler, CompilerError};
use njin_core::{Error, Result};
use njin_files::AssetKey;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::{panic::catch_unwind, path::Path, rc::Rc};

/// The compiler recurses into brackets and into nested choices.
const MAX_NESTING: usize = 24;
/// It nests each gather in the one before, and JSON is read to a depth of 128.
const MAX_GATHERS: usize = 50;
pub(super) const ADVICE: &str = "export the story to JSON from Inky, and load that";

struct SourceLine {
    text: String,
    file: Rc<str>,
    number: usize,
}

impl SourceLine {
    fn place(&self) -> String {
        format!("{}:{}", self.file, self.number)
    }
}

#[derive(Default)]
pub(super) struct Source {
    name: String,
    /// What each file has before its first knot. Ink puts that where the file is included.
    top: Vec<SourceLine>,
    knots: Vec<SourceLine>,
    files: BTreeSet<String>,
}

impl Source {
    pub(super) fn gather(
        name: &str,
        text: &str,
        read: &mut dyn FnMut(&str) -> Result<String>,
    ) -> Result<Self> {
        let mut source = Self {
            name: name.into(),
            files: [name.into()].into(),
            ..Self::default()
        };
        source.add(name, text, read)?;
        // Ink ends the top of a story so, and the compiler does not always.
        let (file, number) = (name.into(), text.lines().count());
        source.top.push(SourceLine {
            text: "- -> DONE".into(),
            file,
            number,
        });
        Ok(source)
    }

    fn add(
        &mut self,
        file: &str,
        text: &str,
        read: &mut dyn FnMut(&str) -> Result<String>,
    ) -> Result {
        let (file, mut knots, mut nesting) =
            (Rc::<str>::from(file), Vec::new(), Nesting::default());
        let text = without_comments(text);
        let mut lines = (1..).zip(text.lines());
        while let Some((number, text)) = lines.next() {
            let at = |error: Error| error.context(format!("{file}:{number}"));
            let include = text.trim().strip_prefix("INCLUDE");
            if let Some(name) = include.filter(|rest| rest.starts_with(char::is_whitespace)) {
                // As in Ink, from the folder of the story's first file.
                let folder = Path::new(&self.name).parent().unwrap_or(Path::new(""));
                let path = AssetKey::new(folder.join(name.trim().replace('\\', "/"))).to_string();
                if !self.files.insert(path.clone()) {
                    return Err(at(format!("{path} is included twice").into()));
                }
                self.add(&path, &read(&path).map_err(at)?, read)?;
                continue;
            }
            let is_note = text.trim_start().strip_prefix("TODO");
            if is_note.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)) {
                continue;
            }
            let mut text = escapes::hide(text);
            while choices::is_unfinished(&text)
                && let Some((_, more)) = lines.next()
                && !more.trim().is_empty()
            {
                text = format!("{text} {}", escapes::hide(more.trim()));
            }
            let in_block = nesting.braces > 0;
            nesting.check(text.trim_start()).map_err(at)?;
            let text = conditions::simplify(&text, in_block).map_err(at)?;
            let is_in_knot = !knots.is_empty() || text.trim_start().starts_with('=');
            let lines = choices::simplify(&text, in_block).map_err(at)?.into_iter();
            let lines = lines.map(|text| SourceLine {
                text: conditions::guard_tunnel(text),
                file: file.clone(),
                number,
            });
            if is_in_knot {
                &mut knots
            } else {
                &mut self.top
            }
            .extend(lines);
        }
        self.knots.append(&mut knots);
        Ok(())
    }

    fn lines(&self) -> impl Iterator<Item = &SourceLine> {
        self.top.iter().chain(&self.knots)
    }

    pub(super) fn knots(&self) -> BTreeMap<String, String> {
        let named = |line: &SourceLine| {
            let mut words = words(line.text.trim_start().strip_prefix("==")?);
            Some((words.find(|word| *word != "function")?.into(), line.place()))
        };
        self.knots.iter().filter_map(named).collect()
    }

    pub(super) fn compile(&self) -> Result<String> {
        let mut text: String = self.lines().flat_map(|line| [&*line.text, "\n"]).collect();
        if text.contains(choices::IF) {
            text += choices::IF_FUNCTION;
        }
        let compiled = catch_unwind(|| Compiler::new().compile(&text));
        let failed = || format!("{}: the compiler has failed; {ADVICE}", self.name);
        let json = compiled.map_err(|_| failed())?.map_err(|error| {
            let (CompilerError::InvalidSource { message, line, .. }
            | CompilerError::UnsupportedFeature { message, line, .. }) = &error;
            let line = line.and_then(|line| self.lines().nth(line.saturating_sub(1)));
            self.error(line.or_else(|| self.line_named_in(message)), message)
        })?;
        let mut tree: Value = serde_json::from_str(&json)
            .map_err(|_| self.error(None, "a knot is nested too deeply"))?;
        if let Some(text) = text_with_braces(&tree) {
            let braces = &text[text.find('{').unwrap_or(0)..];
            let line = self.lines().find(|line| line.text.contains(braces.trim()));
            return Err(self.error(line, "what is in the braces cannot be compiled"));
        }
        let lists = tree["listDefs"].clone();
        patches::mend_list_items(&mut tree, &lists);
        Ok(escapes::restore(&tree.to_string()))
    }

    fn error(&self, line: Option<&SourceLine>, cause: &str) -> Error {
        let place = line.map_or(self.name.clone(), SourceLine::place);
        format!("{place}: {cause}; if Inky accepts it, {ADVICE}").into()
    }

    /// Some errors have no line, and only quote the name that is wrong.
    fn line_named_in(&self, message: &str) -> Option<&SourceLine> {
        let name = words(message.split('\'').nth(1)?).last()?;
        let has_name = |text: &str| words(text).any(|word| word == name);
        let in_code = |line: &&SourceLine| {
            let start = line
                .text
                .find(['~', '{', '=', '('])
                .into_iter()
                .chain(line.text.find("->"));
            start
                .min()
                .is_some_and(|start| has_name(&line.text[start..]))
        };
        (self.lines().find(in_code)).or_else(|| self.lines().find(|line| has_name(&line.text)))
    }
}

/// What the compiler cannot read in a choice, it passes on as text.
fn text_with_braces(compiled: &Value) -> Option<&str> {
    match compiled {
        Value::String(text) => text.contains('{').then_some(text),
        Value::Array(items) => items.iter().find_map(text_with_braces),
        Value::Object(fields) => fields.values().find_map(text_with_braces),
        _ => None,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty())
}

/// Also with plain line ends, of which it keeps every one. As in Ink, quotes hide no comment.
fn without_comments(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let (mut kept, mut rest) = (String::new(), &*text);
    while let Some(start) = rest
        .match_indices('/')
        .map(|it| it.0)
        .find(|at| rest[at + 1..].starts_with(['/', '*']))
    {
        kept.push_str(&rest[..start]);
        let comment = &rest[start..];
        let end = match comment.starts_with("//") {
            true => comment.find('\n'),
            false => comment[2..].find("*/").map(|at| at + 4),
        };
        let (comment, after) = comment.split_at(end.unwrap_or(comment.len()));
        kept.extend(comment.matches('\n'));
        rest = after;
    }
    kept + rest
}

#[derive(Default)]
struct Nesting {
    /// Those left open by earlier lines.
    braces: usize,
    /// Since the last knot or stitch.
    gathers: usize,
    /// The level of the last choice or gather.
    level: usize,
}

impl Nesting {
    fn check(&mut self, line: &str) -> Result {
        self.gathers += usize::from(self.braces == 0 && choices::is_gather(line));
        if line.starts_with('=') {
            *self = Self::default();
        } else if self.gathers > MAX_GATHERS {
            let cause = format!("a knot or stitch may have up to {MAX_GATHERS} gathers");
            return Err(format!("{cause}; start a new stitch, or {ADVICE}").into());
        }
        let markers = line.chars().take_while(|it| "*+- \t".contains(*it));
        let (mut deepest, mut brackets) =
            (markers.filter(|it| "*+".contains(*it)).count(), 0_usize);
        if self.braces == 0 && (deepest > 0 || choices::is_gather(line)) {
            let own = line.split("->").next().unwrap_or("").chars();
            let dashes = own
                .take_while(|it| "- \t".contains(*it))
                .filter(|it| *it == '-')
                .count();
            let before = std::mem::replace(&mut self.level, deepest.max(dashes));
            // The compiler nests these otherwise than Ink does.
            if self.level > before + 1 {
                return Err(
                    format!("this skips a level of nesting; mend that, or {ADVICE}").into(),
                );
            }
        }
        for letter in line.chars() {
            match letter {
                '{' => self.braces += 1,
                '}' => self.braces = self.braces.saturating_sub(1),
                '(' => brackets += 1,
                ')' => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(self.braces + brackets);
        }
        match deepest > MAX_NESTING {
            true => Err(format!("this is nested over {MAX_NESTING} deep; {ADVICE}").into()),
            false => Ok(()),
        }
    }
}
