//! Turns the profiler's totals into rows of figures for one frame.

use njin_app::Profiler;
use njin_schedule::{Phase, Role, SystemInfo};
use std::{cmp::Reverse, fmt, time::Duration};

/// The built-in module that feeds the mixer.
const AUDIO_MODULE: &str = "njin.audio";

pub(super) enum Row {
    Heading(&'static str),
    Entry(Entry),
}

pub(super) struct Entry {
    pub(super) name: String,
    /// A system's module.
    pub(super) owner: String,
    pub(super) milliseconds: f64,
    /// Of the frame, from 0 to 1.
    pub(super) share: f64,
    pub(super) calls: f64,
}

type Total = (Duration, u64);

#[derive(Default)]
pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    /// Which of the profiler's periods the rows are of.
    period: Option<u64>,
    frames: f64,
    /// The time that counts as 100%.
    whole: Duration,
}

impl Table {
    pub(super) fn refresh(&mut self, profiler: &Profiler) {
        if self.period.replace(profiler.periods()) == self.period {
            return;
        }
        let scope = |wanted: &str| {
            let found = profiler.scopes().find(|(name, _)| *name == wanted);
            found.map_or_else(Total::default, |(_, it)| (it.time, it.calls))
        };
        // A headless frame has a simulated length, which its real work can exceed.
        let work = sum(profiler.systems()).0 + scope("rendering").0;
        self.whole = profiler.period().time.max(work);
        self.frames = profiler.period().calls.max(1) as f64;
        self.rows.clear();

        self.rows.push(Row::Heading("ENGINE"));
        self.add("physics", "", scope("physics"));
        self.add("audio", "", of_module(profiler, AUDIO_MODULE));
        self.add("rendering", "", scope("rendering"));
        self.add_phases(profiler);
        self.add_scopes(profiler);
        self.add_modules(profiler);
        self.add_systems(profiler);
    }

    fn add_phases(&mut self, profiler: &Profiler) {
        self.rows.push(Row::Heading("PHASES"));
        for phase in Phase::ALL {
            if !matches!(phase, Phase::Startup | Phase::Shutdown) {
                let timing = profiler.phase(phase);
                self.add(&phase.to_string(), "", (timing.time, timing.calls));
            }
        }
    }

    fn add_scopes(&mut self, profiler: &Profiler) {
        let mut own = profiler
            .scopes()
            .filter(|(name, _)| !["physics", "rendering"].contains(name))
            .peekable();
        self.rows.extend(own.peek().map(|_| Row::Heading("SCOPES")));
        for (name, timing) in own {
            self.add(name, "", (timing.time, timing.calls));
        }
    }

    fn add_modules(&mut self, profiler: &Profiler) {
        let mut modules: Vec<_> = profiler.systems().map(SystemInfo::module).collect();
        modules.sort_unstable();
        modules.dedup();
        modules.sort_by_cached_key(|module| Reverse(of_module(profiler, module).0));
        self.rows.push(Row::Heading("MODULES"));
        for module in modules {
            self.add(module, "", of_module(profiler, module));
        }
    }

    fn add_systems(&mut self, profiler: &Profiler) {
        let mut systems: Vec<_> = profiler.systems().filter(|it| it.calls() > 0).collect();
        systems.sort_by_key(|system| Reverse(system.time()));
        self.rows.push(Row::Heading("SYSTEMS"));
        for system in systems {
            let prefix = match system.role() {
                Role::Condition(_) => "if ",
                _ => "",
            };
            let name = format!("{prefix}{}", short_name(system.name()));
            self.add(&name, system.module(), (system.time(), system.calls()));
        }
    }

    fn add(&mut self, name: &str, owner: &str, (time, calls): Total) {
        self.rows.push(Row::Entry(Entry {
            name: name.into(),
            owner: owner.into(),
            milliseconds: time.as_secs_f64() * 1e3 / self.frames,
            share: time.div_duration_f64(self.whole.max(Duration::from_nanos(1))),
            calls: calls as f64 / self.frames,
        }));
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows.iter().try_for_each(|row| match row {
            Row::Heading(heading) => writeln!(f, "{heading}"),
            Row::Entry(entry) => writeln!(
                f,
                "  {:28} {:14} {:7.3} ms {:5.1}% {:6.1} calls",
                entry.name,
                entry.owner,
                entry.milliseconds,
                entry.share * 100.0,
                entry.calls
            ),
        })
    }
}

fn of_module(profiler: &Profiler, module: &str) -> Total {
    sum(profiler.systems().filter(|it| it.module() == module))
}

fn sum<'a>(systems: impl Iterator<Item = &'a SystemInfo>) -> Total {
    systems.fold(Total::default(), |(time, calls), system| {
        (time + system.time(), calls + system.calls())
    })
}

/// `game::enemies::think<T>` is `think`, and a closure goes by the function that it is in.
pub(crate) fn short_name(name: &str) -> &str {
    let path = name.trim_end_matches("::{{closure}}");
    let plain = path.strip_suffix('>').and_then(|path| path.split_once('<'));
    let path = plain.map_or(path, |(path, _)| path);
    let last = path.rsplit("::").next().filter(|last| !last.is_empty());
    last.unwrap_or(name)
}
