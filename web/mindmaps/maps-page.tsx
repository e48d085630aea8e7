import "./mindmaps.css";
import { Network, Plus, RotateCcw, SearchX, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { plural } from "../../src/lib/text.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Action, Button, IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Tabs, useSettled } from "../ui/form.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { OutlineField } from "./dialogs.tsx";

type Listed = ResultOf<"list_mindmaps">["maps"][number];

const LIVE = { changesWith: ["mindmap."] };
const VIEWS = [
  { value: "maps", label: "Maps" },
  { value: "deleted", label: "Deleted" },
];

export default function MapsPage() {
  const { can } = useSession();
  const [view, setView] = useParameter("view", "maps");
  const [typed, setTyped] = useTypedParameter("q");
  const [isCreating, setCreating] = useState(false);
  const query = useSettled(typed).trim();
  const deleted = view === "deleted";
  return (
    <Page
      title="Mind maps"
      actions={can("create_mindmap") && <Action title="New map" keys="c" icon={Plus} run={() => setCreating(true)} />}
      toolbar={
        <>
          <Tabs label="Which maps" options={VIEWS} value={view} onChange={setView} />
          {!deleted && <SearchBox label="Search every node" value={typed} onChange={setTyped} />}
        </>
      }
    >
      {query && !deleted ? <Hits query={query} /> : <Maps deleted={deleted} />}
      {isCreating && <NewMap onClose={() => setCreating(false)} />}
    </Page>
  );
}

function Maps({ deleted }: { deleted: boolean }) {
  const listed = useTool("list_mindmaps", { deleted }, LIVE);
  const empty = deleted ? (
    <Empty icon={Trash2} title="Nothing was deleted">
      A deleted map stays here until it is restored, or an admin erases it.
    </Empty>
  ) : (
    <Empty icon={Network} title="No mind maps yet">
      Think a plan through as a tree, with people and agents at once, then turn its branches into tasks.
    </Empty>
  );
  return (
    <Loaded query={listed}>
      {({ maps }) =>
        maps.length === 0 ? (
          empty
        ) : (
          <LongList items={maps}>
            {(map) => (
              <Row key={map.id} href={deleted ? undefined : `/maps/${map.id}`}>
                <Network data-tone="grey" />
                <span className="truncate">{map.name}</span>
                <span className="grow id small">{plural(map.size, "node")}</span>
                <span className="muted small truncate wide-only">{map.author}</span>
                <Time value={map.updated_at} />
                {deleted && <WaysBack map={map} />}
              </Row>
            )}
          </LongList>
        )
      }
    </Loaded>
  );
}

function WaysBack({ map: { id: map, name } }: { map: Listed }) {
  const { can } = useSession();
  const write = useWrite();
  const [isErasing, setErasing] = useState(false);
  return (
    <>
      {can("restore_mindmap") && (
        <Button
          variant="quiet"
          icon={RotateCcw}
          aria-label={`Restore ${name}`}
          onClick={() => report(write("restore_mindmap", { map }), `Restored ${name}`)}
        >
          <span className="wide-only">Restore</span>
        </Button>
      )}
      {can("purge_mindmap") && <IconButton icon={Trash2} label={`Erase ${name}`} onClick={() => setErasing(true)} />}
      {isErasing && (
        <FormDialog
          title="Erase for good?"
          submit="Erase"
          isDangerous
          onClose={() => setErasing(false)}
          onSubmit={() => write("purge_mindmap", { map })}
        >
          <p>
            Only a backup brings <strong>{name}</strong> back.
          </p>
        </FormDialog>
      )}
    </>
  );
}

function Hits({ query }: { query: string }) {
  const found = useTool("search_mindmaps", { query, limit: 25 }, { ...LIVE, keepPrevious: true });
  return (
    <Loaded query={found}>
      {({ hits }) =>
        hits.length === 0 ? (
          <Empty icon={SearchX} title="No node matches">
            Search goes by whole words, in texts and notes.
          </Empty>
        ) : (
          hits.map(({ map, node, path, excerpt }) => (
            <Row key={map.id + node.id} href={`/maps/${map.id}?node=${node.id}`} isTall>
              <Network data-tone="grey" />
              <span className="grow stack tight">
                <span className="truncate">
                  <Highlight text={node.text} words={[query]} />
                </span>
                <span className="muted small truncate">
                  <Highlight text={[path.join(" › "), excerpt].filter(Boolean).join(" · ")} words={[query]} />
                </span>
              </span>
            </Row>
          ))
        )
      }
    </Loaded>
  );
}

function NewMap({ onClose }: { onClose(): void }) {
  const write = useWrite();
  const [, navigate] = useLocation();
  return (
    <FormDialog
      title="New mind map"
      size="wide"
      submit="Create"
      onClose={onClose}
      onSubmit={async ({ optional, all }) => {
        const outline = optional("outline") && all("outline").join("");
        navigate(`/maps/${(await write("create_mindmap", { name: optional("name"), outline })).map.id}`);
      }}
    >
      <Field label="Name">
        <Input name="name" placeholder="Checkout rewrite" />
      </Field>
      <OutlineField label="Start from an outline, if you have one" />
    </FormDialog>
  );
}
