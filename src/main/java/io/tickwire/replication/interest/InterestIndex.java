package io.tickwire.replication.interest;

import io.tickwire.Internal;
import io.tickwire.ecs.ChangeLog;
import io.tickwire.ecs.ChangeSet;
import io.tickwire.ecs.Entity;
import io.tickwire.game.Owner;
import io.tickwire.game.Team;
import io.tickwire.game.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node for every entity, kept up to date from each flush's changes: its owner, its team, and the rules that cover it.
 * With that at hand, working out a view seldom has to ask the world anything.
 */
@Internal
public final class InterestIndex {
    /** The slots of the nodes that have changed in this flush in any way that a viewer might notice. */
    public final SlotSet touched = new SlotSet();

    /** Those among them whose parent, owner or team has changed, or that have come or gone. */
    public final SlotSet rearranged = new SlotSet();

    private final World world;
    private final VisibilityEvaluator visibility;
    private final EntityPages byId = new EntityPages();
    private final List<@Nullable IndexedEntity> bySlot = new ArrayList<>();
    private final BitSet usedSlots = new BitSet();
    private final List<IndexedEntity> deleted = new ArrayList<>();

    /** Owners that do not exist. A restore can bring one back, and its team with it. */
    private final Set<Long> absentOwners = new HashSet<>();

    /** By slot, so that putting slots in order reads no node. */
    private long[] ids = new long[1];

    private int lowestFreeSlot;
    private long flush;

    public InterestIndex(World world, VisibilityEvaluator visibility) {
        this.world = world;
        this.visibility = visibility;
        IndexedEntity singletons = create(0);
        singletons.open = true;
        visibility.file(singletons);
    }

    public IndexedEntity at(int slot) {
        return Objects.requireNonNull(bySlot.get(slot));
    }

    public long idAt(int slot) {
        return ids[slot];
    }

    @Nullable
    public IndexedEntity find(long id) {
        return byId.find(id);
    }

    public IndexedEntity get(long id) {
        return Objects.requireNonNull(byId.find(id));
    }

    public IndexedEntity touch(long id) {
        IndexedEntity node = get(id);
        touched.set(node.slot);
        return node;
    }

    public boolean wasReparented(IndexedEntity node) {
        return node.reparentedIn == flush;
    }

    /** The entity's node, or for one that was spawned since the last flush a stand-in with no slot. */
    public IndexedEntity preview(Entity entity) {
        Deque<Entity> unfiled = new ArrayDeque<>();
        Optional<Entity> at = Optional.of(entity);
        for (; at.isPresent() && find(at.get().id()) == null; at = world.parent(at.get())) {
            unfiled.push(at.get());
        }
        IndexedEntity node = at.map(filed -> get(filed.id())).orElse(null);
        for (Entity next : unfiled) {
            IndexedEntity child = new IndexedEntity(next.id(), IndexedEntity.NO_SLOT);
            child.parent = node;
            resolve(child);
            node = child;
        }
        return Objects.requireNonNull(node);
    }

    public void update(ChangeSet changes) {
        forgetLastFlush();
        List<IndexedEntity> stale = new ArrayList<>();
        boolean allStale = relink(changes.links(), stale);
        collect(changes.of(Owner.class), true, stale);
        int firstWithNewTeam = stale.size();
        collect(changes.of(Team.class), true, stale);
        for (IndexedEntity node : stale.subList(firstWithNewTeam, stale.size())) {
            allStale |= node.isTeamSource;
        }
        for (Class<? extends Record> type : visibility.covered()) {
            collect(changes.of(type), false, stale);
        }
        if (allStale) {
            absentOwners.clear();
            bySlot.stream().filter(node -> node != null && node.parent == null).forEach(stale::add);
        }
        Set<IndexedEntity> staleNodes = stale.isEmpty() ? Set.of() : new HashSet<>(stale);
        for (IndexedEntity node : stale) {
            // A stale parent's subtree covers it, which keeps a long chain from being resolved once for each link.
            boolean covered = node.parent != null && staleNodes.contains(node.parent);
            if (!covered && node.resolvedIn != flush && !node.deleted && node.id != 0) {
                resolveSubtree(node);
            }
        }
        visibility.move(changes, this);
    }

    /** Deleted nodes last until the next flush, so that viewers and events can still be told of them. */
    private void forgetLastFlush() {
        flush++;
        rearranged.clear();
        touched.clear();
        for (IndexedEntity node : deleted) {
            byId.remove(node);
            bySlot.set(node.slot, null);
            usedSlots.clear(node.slot);
            lowestFreeSlot = Math.min(lowestFreeSlot, node.slot);
        }
        deleted.clear();
    }

    /** Returns whether an entity has gone that others took their team from. */
    private boolean relink(ChangeLog links, List<IndexedEntity> stale) {
        for (int row = 0; row < links.size(); row++) {
            if (links.before(row) == null) {
                create(links.id(row));
            }
        }
        boolean teamSourceGone = false;
        for (int row = 0; row < links.size(); row++) {
            IndexedEntity node = touch(links.id(row));
            rearranged.set(node.slot);
            if (links.after(row) instanceof Entity parent) {
                setParent(node, parent.id() == 0 ? null : get(parent.id()));
                node.reparentedIn = flush;
                stale.add(node);
            } else {
                setParent(node, null);
                node.deleted = true;
                deleted.add(node);
                visibility.file(node);
                teamSourceGone |= node.isTeamSource;
            }
        }
        return teamSourceGone;
    }

    private IndexedEntity create(long id) {
        IndexedEntity node = new IndexedEntity(id, usedSlots.nextClearBit(lowestFreeSlot));
        node.isTeamSource = !absentOwners.isEmpty() && absentOwners.remove(id);
        lowestFreeSlot = node.slot + 1;
        usedSlots.set(node.slot);
        if (node.slot == bySlot.size()) {
            bySlot.add(node);
        } else {
            bySlot.set(node.slot, node);
        }
        if (node.slot == ids.length) {
            ids = Arrays.copyOf(ids, 2 * ids.length);
        }
        ids[node.slot] = id;
        byId.add(node);
        return node;
    }

    private void setParent(IndexedEntity node, @Nullable IndexedEntity parent) {
        IndexedEntity former = node.parent;
        if (former != null && former.children != null) {
            former.children.remove(node);
            former.children = former.children.isEmpty() ? null : former.children;
            visibility.fileChildren(former);
        }
        node.parent = parent;
        if (parent != null) {
            if (parent.children == null) {
                parent.children = new LinkedHashSet<>();
            }
            parent.children.add(node);
            visibility.fileChildren(parent);
        }
    }

    private void collect(ChangeLog log, boolean updatesToo, List<IndexedEntity> stale) {
        for (int row = 0; row < log.size(); row++) {
            if (updatesToo || log.before(row) == null || log.after(row) == null) {
                stale.add(get(log.id(row)));
            }
        }
    }

    /** A node that is resolved before a stale ancestor is simply resolved again with that ancestor's subtree. */
    private void resolveSubtree(IndexedEntity top) {
        Deque<IndexedEntity> open = new ArrayDeque<>();
        for (IndexedEntity node = top; node != null; node = open.poll()) {
            long formerOwner = node.owner;
            long formerTeam = node.team;
            resolve(node);
            visibility.file(node);
            if (node.owner != formerOwner || node.team != formerTeam) {
                touched.set(node.slot);
                rearranged.set(node.slot);
            }
            if (node.children != null) {
                open.addAll(node.children);
            }
        }
    }

    private void resolve(IndexedEntity node) {
        Entity entity = node.entity();
        IndexedEntity parent = node.parent;
        node.resolvedIn = flush;
        node.owner = world.find(entity, Owner.class)
                .map(owner -> owner.player().id())
                .orElse(parent == null ? IndexedEntity.NO_OWNER : parent.owner);
        node.inheritedTeam = teamOn(entity, parent == null ? IndexedEntity.NO_TEAM : parent.inheritedTeam);
        node.team = node.inheritedTeam;
        if (node.team == IndexedEntity.NO_TEAM && node.owner != IndexedEntity.NO_OWNER && node.owner != node.id) {
            node.team = teamOn(new Entity(node.owner), IndexedEntity.NO_TEAM);
            IndexedEntity owner = find(node.owner);
            if (owner == null || owner.deleted) {
                absentOwners.add(node.owner);
            } else {
                owner.isTeamSource = true;
            }
        }
        visibility.classify(node);
    }

    private long teamOn(Entity entity, long otherwise) {
        return world.find(entity, Team.class).map(team -> (long) team.id()).orElse(otherwise);
    }
}
