// The screen that an account's link opens. It asks before it switches accounts, so that a
// stranger's link cannot take over this device.

import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { address } from "../game/links.js";
import { type SavedAccount, saveAccount, savedAccount, savePreference } from "../game/storage.js";
import { ShareField } from "../ui/share.js";

const INVALID = "This account link does not work on this server. Check that you copied all of it.";

export async function accountScreen(key: string) {
  const account = await client.getAccount({ token: key }).catch((error) => {
    throw codeOf(error).startsWith("token_") ? new Error(INVALID) : error;
  });
  return <SwitchAccount account={{ ...account, key }} />;
}

function SwitchAccount({ account }: { account: SavedAccount }) {
  const current = savedAccount();
  // Unlike following a link, this keeps the key out of the tab's history.
  const leave = () => location.replace("#new");

  function accept() {
    saveAccount(account);
    savePreference("name", account.name);
    leave();
  }

  return (
    <section class="card failure">
      <h1>
        Play here as <bdi>{account.name}</bdi>?
      </h1>
      <p>This device will share that account’s games and record.</p>
      {current && current.id !== account.id && (
        <>
          <p>
            This device already has a different account. If you want to use it again later, copy its
            link first.
          </p>
          <ShareField name="The other account’s link" link={address({ account: current.key })} />
        </>
      )}
      <div class="row">
        <button type="button" class="gold" onClick={accept}>
          Use this account
        </button>
        <button type="button" onClick={leave}>
          Not now
        </button>
      </div>
    </section>
  );
}
