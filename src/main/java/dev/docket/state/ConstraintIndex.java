package dev.docket.state;

import dev.docket.kernel.Neighbourhood;
import dev.docket.kernel.Term;
import dev.docket.model.JobSpec;
import dev.docket.model.Selector.Requirement;
import dev.docket.state.RoleConstraints.Scope;
import dev.docket.state.RoleConstraints.TermKey;
import dev.docket.state.node.Inventory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The terms that the jobs of one cluster have, and each job's constraints in those terms. */
public final class ConstraintIndex {
    private record Domains(@Nullable String over, Scope scope, boolean countsTheUnlabelled) {}

    private static final class Entry {
        final Term term;

        /** The ids of the jobs that have the term. */
        final Set<String> owners = new HashSet<>(2);

        /** The indexes of the jobs that have the term or that it counts, and perhaps of some that once did. */
        final Set<Integer> involved = new HashSet<>(2);

        Entry(Term term) {
            this.term = term;
        }
    }

    private static final Comparator<Term> IN_ONE_ORDER = Comparator.<Term, Term.Use>comparing(term -> term.use)
            .thenComparing(term -> term.selector + " " + term.over);

    private final Inventory inventory;
    private final Map<TermKey, Entry> byKey = new HashMap<>();
    private final Map<Term, Entry> byTerm = new HashMap<>();
    private final Map<Optional<Requirement>, Set<Term>> byTelltale = new HashMap<>();

    /** The keys of all tags by which a term has ever been found. */
    private final Set<String> telltaleKeys = new HashSet<>();

    private final Map<String, Set<TermKey>> byOwner = new HashMap<>();
    private final Map<Domains, Integer> domainCounts = new HashMap<>();

    /** How many terms are over each label. */
    private final SortedMap<String, Integer> labels = new TreeMap<>();

    private int generation;
    private boolean anyAffinity;

    ConstraintIndex(Inventory inventory) {
        this.inventory = inventory;
    }

    /**
     * Notes the terms of a job, which has none once it has left. Answers those that the cluster has gained or lost by it: the jobs
     * that these count must enter the cluster again.
     */
    public List<Term> put(String id, @Nullable JobSpec job) {
        if ((job == null || !job.hasConstraints()) && (byOwner.isEmpty() || !byOwner.containsKey(id))) {
            return List.of();
        }
        Set<TermKey> keys = new HashSet<>();
        for (JobSpec.Role role : job == null ? List.<JobSpec.Role>of() : job.roles()) {
            new RoleConstraints(Objects.requireNonNull(job), role).forEachKey(keys::add);
        }
        Set<TermKey> before =
                Objects.requireNonNullElse(keys.isEmpty() ? byOwner.remove(id) : byOwner.put(id, keys), Set.of());
        List<Term> changed = new ArrayList<>(0);
        keys.forEach(key ->
                byKey.computeIfAbsent(key, unused -> enter(key, changed)).owners.add(id));
        for (TermKey key : before) {
            Entry entry = entryOf(key);
            if (!keys.contains(key) && entry.owners.remove(id) && entry.owners.isEmpty()) {
                byKey.remove(key);
                countLabel(key, -1);
                byTerm.remove(entry.term);
                byTelltale.computeIfPresent(
                        key.telltale(), (unused, terms) -> terms.remove(entry.term) && terms.isEmpty() ? null : terms);
                changed.add(entry.term);
            }
        }
        return changed;
    }

    /** The labels that some term is over, and that no node has. */
    public Stream<String> unknownLabels() {
        return labels.keySet().stream()
                .filter(label -> inventory.domains(List.of(label)).isEmpty());
    }

    /** Whether any job has had a required affinity. */
    boolean anyAffinity() {
        return anyAffinity;
    }

    /** Whether one of these terms counts some of the job's replicas. */
    public static boolean countsAny(List<Term> terms, JobSpec job) {
        return job.roles().stream()
                .anyMatch(role -> terms.stream().anyMatch(term -> term.selector.matches(job.tagsOf(role))));
    }

    /** One for each of the job's roles, in their order, or none if it has no part in any constraint. Every job of the cluster has been {@link #put} before. */
    public List<Neighbourhood> of(JobState job) {
        List<Neighbourhood> known = job.neighbourhoods;
        if (known == null) {
            JobSpec spec = job.spec();
            List<Neighbourhood> all = new ArrayList<>(0);
            if (!byKey.isEmpty() || job.hasConstraints()) {
                spec.roles().forEach(role -> all.add(compile(job, role)));
            }
            known = Collections.frequency(all, Neighbourhood.NONE) == all.size() ? List.of() : all;
            job.neighbourhoods = known;
        }
        return known;
    }

    public Neighbourhood of(JobState job, @Nullable String role) {
        List<Neighbourhood> all = of(job);
        return all.isEmpty()
                ? Neighbourhood.NONE
                : all.get(job.spec().roles().indexOf(job.spec().role(role)));
    }

    /** The indexes of the running jobs whose leaving may give this replica a place on another node than theirs, or take one away. */
    public IntStream jobsAround(Neighbourhood replica, List<JobState> jobs) {
        return Stream.concat(
                        replica.required().stream().map(Neighbourhood.Demand::term),
                        replica.matched().stream().filter(term -> term.use == Term.Use.ANTI_AFFINITY))
                .filter(term -> term.over != null || term.use != Term.Use.ANTI_AFFINITY)
                .flatMap(term -> Objects.requireNonNull(byTerm.get(term)).involved.stream()
                        .filter(index -> jobs.get(index).running()
                                && of(jobs.get(index)).stream().anyMatch(its -> its.involves(term))))
                .mapToInt(index -> index);
    }

    private Neighbourhood compile(JobState job, JobSpec.Role role) {
        Map<String, String> tags = job.spec().tagsOf(role);
        List<Term> matched = new ArrayList<>(byTelltale.getOrDefault(Optional.empty(), Set.of()));
        tags.forEach((key, value) -> {
            if (telltaleKeys.contains(key)) {
                matched.addAll(byTelltale.getOrDefault(Optional.of(Requirement.is(key, value)), Set.of()));
            }
        });
        matched.removeIf(term -> !term.selector.matches(tags));
        if (matched.isEmpty() && !job.hasConstraints()) {
            return Neighbourhood.NONE;
        }
        matched.sort(IN_ONE_ORDER);
        Neighbourhood compiled =
                new RoleConstraints(job.spec(), role).compile(List.copyOf(matched), key -> entryOf(key).term);
        Stream.concat(matched.stream(), compiled.required().stream().map(Neighbourhood.Demand::term))
                .forEach(term ->
                        Objects.requireNonNull(byTerm.get(term)).involved.add(job.index()));
        return compiled.equals(Neighbourhood.NONE) ? Neighbourhood.NONE : compiled;
    }

    private void countLabel(TermKey key, int change) {
        if (key.over() != null) {
            labels.merge(key.over(), change, (before, more) -> before + more == 0 ? null : before + more);
        }
    }

    private Entry entryOf(TermKey key) {
        return Objects.requireNonNull(byKey.get(key));
    }

    private Entry enter(TermKey key, List<Term> changed) {
        // A preference can send a replica to a node that lacks the label, so those nodes make one more domain.
        var domains = new Domains(key.over(), key.scope(), key.use() == Term.Use.PREFERENCE);
        var entry = new Entry(
                new Term(key.use(), key.selector(), key.over(), key.scope()::has, term -> count(domains, term)));
        byTerm.put(entry.term, entry);
        countLabel(key, 1);
        anyAffinity |= key.use() == Term.Use.AFFINITY;
        byTelltale.computeIfAbsent(key.telltale(), unused -> new HashSet<>()).add(entry.term);
        key.telltale().ifPresent(tag -> telltaleKeys.add(tag.key()));
        changed.add(entry.term);
        return entry;
    }

    private int count(Domains domains, Term term) {
        if (generation != inventory.generation()) {
            generation = inventory.generation();
            domainCounts.clear();
        }
        return domainCounts.computeIfAbsent(domains, unused -> (int) inventory
                .everyNode()
                .nodes()
                .mapToObj(node -> term.countedIn(inventory.emptyNode(node).spec()))
                .filter(domain -> domain != null || domains.countsTheUnlabelled())
                .distinct()
                .count());
    }
}
