use crate::graph::Graph;
use crate::label::Label;
use crate::{Finding, Phase};
use std::collections::{HashMap, HashSet};

const DEFAULT_ORDER: i32 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    After,
    Before,
}

/// All that decides where a system goes among its neighbours.
pub(crate) struct Placement {
    function: Label,
    pub(crate) name: Option<Label>,
    pub(crate) order: i32,
    pub(crate) constraints: Vec<(Relation, Label)>,
}

impl Placement {
    pub(crate) fn new(function: Label) -> Self {
        Self {
            function,
            name: None,
            order: DEFAULT_ORDER,
            constraints: Vec::new(),
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.function).name()
    }

    fn labels(&self) -> impl Iterator<Item = &Label> {
        std::iter::once(&self.function).chain(&self.name)
    }
}

/// The running order of one module's systems in one phase, as indices into `systems`.
pub(crate) fn resolve(
    module: &str,
    phase: Phase,
    systems: &[&Placement],
    findings: &mut Vec<Finding>,
) -> Vec<usize> {
    let mut constraints = Constraints::new(systems);
    for (index, system) in systems.iter().enumerate() {
        let mut seen = HashSet::new();
        for constraint @ (relation, target) in &system.constraints {
            if seen.insert(constraint) && !constraints.add(index, *relation, target) {
                findings.push(Finding::IgnoredConstraint {
                    module: module.into(),
                    phase,
                    system: system.name().into(),
                    target: target.name().into(),
                });
            }
        }
    }

    // A hub ranks as `None`, below every order, so it never holds a system back.
    let graph = constraints.graph;
    let mut sorted = graph.sort(|node| systems.get(node).map(|system| system.order));
    sorted.retain(|&node| node < systems.len());
    if sorted.len() == systems.len() {
        return sorted;
    }

    findings.extend(graph.cycles().into_iter().map(|cycle| {
        let members = cycle.into_iter().filter_map(|node| systems.get(node));
        Finding::Cycle {
            module: module.into(),
            phase,
            path: members.map(|system| system.name().into()).collect(),
        }
    }));
    let placed: HashSet<usize> = sorted.iter().copied().collect();
    sorted.extend((0..systems.len()).filter(|index| !placed.contains(index)));
    sorted
}

/// Turns constraints into edges. The first nodes are the systems. The rest are hubs, each standing
/// for all bearers of a label, so that n systems after m others need n + m edges, not n × m.
struct Constraints<'a> {
    graph: Graph,
    /// In ascending order.
    bearers: HashMap<&'a Label, Vec<usize>>,
    hubs: HashMap<(Relation, &'a Label), usize>,
    claimed_by_a_bearer: HashSet<(Relation, &'a Label)>,
}

impl<'a> Constraints<'a> {
    fn new(systems: &[&'a Placement]) -> Self {
        let mut graph = Graph::default();
        let mut bearers = HashMap::<_, Vec<usize>>::new();
        for system in systems {
            let node = graph.add_node();
            for label in system.labels() {
                bearers.entry(label).or_default().push(node);
            }
        }
        Self {
            graph,
            bearers,
            hubs: HashMap::new(),
            claimed_by_a_bearer: HashSet::new(),
        }
    }

    /// False if no system bears `target`.
    fn add(&mut self, system: usize, relation: Relation, target: &'a Label) -> bool {
        let Some(bearers) = self.bearers.get(target) else {
            return false;
        };
        let link = |graph: &mut Graph, subject, object| match relation {
            Relation::After => graph.add_edge(object, subject),
            Relation::Before => graph.add_edge(subject, object),
        };

        // One bearer of a shared label may go after, or before, all the others. A second that asks
        // the same contradicts the first, and going through the hub shows that as a cycle.
        let shares_target = bearers.len() > 1 && bearers.binary_search(&system).is_ok();
        if shares_target && self.claimed_by_a_bearer.insert((relation, target)) {
            for &other in bearers.iter().filter(|&&other| other != system) {
                link(&mut self.graph, system, other);
            }
            return true;
        }

        let hub = *self.hubs.entry((relation, target)).or_insert_with(|| {
            let hub = self.graph.add_node();
            for &bearer in bearers {
                link(&mut self.graph, hub, bearer);
            }
            hub
        });
        link(&mut self.graph, system, hub);
        true
    }
}
