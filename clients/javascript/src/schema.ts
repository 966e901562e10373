// Generated from openapi/openapi.json by `npm run build`. Do not edit.

export interface paths {
    "/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List public games
         * @description The lobby. Anyone may take an open seat in a game that is `waiting`. It is always empty on a
         *     server whose rules say `no_lobby`.
         */
        get: operations["listGames"];
        put?: never;
        /**
         * Create a game
         * @description The game starts at once, unless a seat is open. Save the tokens and the invite, because you
         *     cannot fetch them later. If you send an account's key, that account is the game's host and holds
         *     its `human` seats.
         */
        post: operations["createGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Get a game
         * @description Returns the game as it is now. Set `wait` to wait for the AI seats to play, and add `seat` to
         *     wait for your turn. Set `version` to see the past. At a version between two turns, `turn` is
         *     null.
         */
        get: operations["getGame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/join": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take an open seat
         * @description The game starts when its last seat is taken. If you send an account's key, that account holds
         *     the seat. You do not need an invite for a seat that is reserved for you.
         */
        post: operations["joinGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/seats": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Find your seats
         * @description Returns the seats that your token or key holds in this game. Use it to check a saved token.
         */
        get: operations["getOwnSeats"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a game, or decline a challenge
         * @description Ends a game that has not started, as `cancelled` and with no winner. Send the host's key, a
         *     token from the reply that created the game, or the token or key of a player with a reserved
         *     seat.
         */
        post: operations["cancelGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/rematch": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Get a game's rematch
         * @description Returns the next game, if a player has asked for a rematch and it has not been cancelled.
         */
        get: operations["getRematch"];
        put?: never;
        /**
         * Play again
         * @description Every caller gets the same new game. It has the same players and settings, and the next seat
         *     starts. Your call takes only your own seat. If you have already taken it, you get no token.
         *     The seat keeps its account. After a rematch is cancelled, the next call makes a new one.
         */
        post: operations["rematch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/roll": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll the dice that are left
         * @description With dice on the table, send `set_aside` too. If nothing scores, the turn ends in `greeded_out`.
         *     In a game with real dice, send what you rolled as `faces` or `numbers`.
         */
        post: operations["roll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/set-aside": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Set scoring dice aside
         * @description You set dice aside once after each roll. `turn.options` lists the legal choices.
         */
        post: operations["setAside"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/bank": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bank the turn's points
         * @description With dice on the table, send `set_aside` too. Reaching the target opens the final round,
         *     or wins the game under the house rule `first_to_target`.
         */
        post: operations["bank"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/resign": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resign
         * @description You may resign even when it is not your turn. If the game has not started, this reopens the seat
         *     and revokes its token.
         */
        post: operations["resign"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/record": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Record a whole turn
         * @description In a game with real dice, enters a turn as one number instead of roll by roll. Send it before
         *     the turn's first roll. `points: 0` may also take the place of a later roll that scores nothing.
         */
        post: operations["recordTurn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Undo the latest step
         * @description In a game with real dice, takes back the step in the game's `undo`, and everything that followed
         *     it, including AI turns. Any person in the game may ask, and `seat` is never required. Send
         *     `expected_version`, so that two people who undo at once take back only one step.
         */
        post: operations["undo"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/correct": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Correct an earlier turn
         * @description In a game with real dice, gives new points to an earlier turn of a person, and changes their
         *     total by the difference. Nothing is played again. Any person in the game may ask, between turns.
         *     It is refused if it would take a total below 0 or across the target. An undo takes it back.
         */
        post: operations["correctTurn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create an account
         * @description Save the key, because you cannot fetch it later. An account that never plays is deleted after 30
         *     days.
         */
        post: operations["createAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{account_id}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The account's id.
                 * @example b41e9a07c35d4f28a6e1d09c7f52b383
                 */
                account_id: string;
            };
            cookie?: never;
        };
        /**
         * Get an account's name
         * @description Use it to name a game's `host`, or an account that you are about to challenge.
         */
        get: operations["getPublicAccount"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get your account
         * @description Returns the account whose key you send.
         */
        get: operations["getAccount"];
        put?: never;
        post?: never;
        /**
         * Delete your account
         * @description Permanently deletes the account's key, lists, notices and standings. Its games can still be
         *     played with their seat tokens. Its rows in other accounts' standings keep only their figures.
         */
        delete: operations["deleteAccount"];
        options?: never;
        head?: never;
        /**
         * Rename your account
         * @description Standings and rematches use the new name at once. Games keep the names that were used in them.
         *     It is safe to repeat.
         */
        patch: operations["renameAccount"];
        trace?: never;
    };
    "/v1/account/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace your key
         * @description The old key stops working. A seat token can still finish its game, but cannot ask for a rematch.
         *     If the reply is lost, send the old key and the same `Idempotency-Key` again.
         */
        post: operations["replaceKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List your games
         * @description Returns the games that you host or play in. With `asked=true`, it returns the games that you are
         *     challenged to join.
         */
        get: operations["listAccountGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/notices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List your notices
         * @description To follow all your games, send each reply's `next_after` as `after`, with a `wait`. Notices
         *     are kept for 7 days.
         */
        get: operations["listNotices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/standings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List your standings
         * @description Ranks everyone in the finished games that you hosted or played in. The order is by mistakes,
         *     because wins are mostly luck. Seeded games and games with no winner do not count. With
         *     `league`, only the games that you hosted under that label count.
         */
        get: operations["listStandings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/standings": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * List the standings of a game's league
         * @description They count the league's games that have this game's scoring. Anyone who has the game's id may
         *     read them, so they have only names and figures: every `account` and `ref` is null.
         */
        get: operations["listLeagueStandings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/ruling": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Get a game's ruling
         * @description Anyone who has the game's id may read it.
         */
        get: operations["getRuling"];
        /**
         * Rule on a game
         * @description Names the winner of a finished game with real dice or in a league, or declares it void. Send the
         *     host's key. It replaces any earlier ruling, and is safe to repeat.
         */
        put: operations["setRuling"];
        post?: never;
        /**
         * Withdraw a ruling
         * @description The game then counts as it was played. Send the host's key. It is safe to repeat.
         */
        delete: operations["deleteRuling"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/account/webhook": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get your webhook
         * @description It shows how far delivery has got, and why it is failing if it is.
         */
        get: operations["getWebhook"];
        /**
         * Set your webhook
         * @description An account has one. Setting it again replaces the URL and the secret, turns it back on after a
         *     410, and retries at once.
         */
        put: operations["setWebhook"];
        post?: never;
        /**
         * Delete your webhook
         * @description Its URL and its secret are erased. Your notices stay, and you can still list them.
         */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * List events
         * @description Returns the events after version `after`. To follow a game by long polling, set `wait`, and
         *     send each reply's `next_after` as the next `after`, until you receive `game_finished`. To show
         *     or replay a game without applying its events yourself, set `states`.
         */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/stream": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Stream events
         * @description Sends the game's events as Server-Sent Events until the game ends, with a comment line as a
         *     heartbeat. To resume after a disconnection, send the last `id` that you received. Any node then
         *     continues with no gap and no repeat.
         */
        get: operations["streamEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/log": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Get the whole log
         * @description Returns all of the game's events. Save the reply as a file, and you can check it later with
         *     `greed replay` or `POST /v1/replays`.
         */
        get: operations["getLog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/replays": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check a log
         * @description Replays the log under the rules, and returns the game that it leads to. If the game is finished,
         *     every roll is also checked against the dice commitment. Nothing is stored.
         */
        post: operations["replayLog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/advice": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Rank the moves in any position
         * @description Returns every legal move with its chance of winning, best first. A position that no game can
         *     reach is refused, and the error says why.
         */
        post: operations["getAdvice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/hint": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Rank the moves of the current player
         * @description The hint uses only what any viewer can see. It knows nothing about future rolls.
         */
        get: operations["getHint"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/review": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /**
         * Review a finished game
         * @description Returns each player's chance of winning after every event, a grade for every choice, and how
         *     much of each result was luck. The first request starts the work, so set `wait`. If the review is
         *     not ready in time, the reply is a 202 with no body, which a generated client returns as null.
         *     Ask again after `Retry-After` seconds.
         */
        get: operations["getReview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/strategy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make a strategy card
         * @description Returns a page of instructions for playing well under any house rules: which dice to keep, when
         *     to bank, and how to end the game. To show it, print each section's title, text and rows.
         *     A preset's card is ready made, and any other takes under half a second.
         */
        post: operations["getStrategy"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the rules
         * @description Returns everything that a client needs to draw the dice, explain the scoring and set up a game.
         */
        get: operations["getRules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules/explain": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Explain house rules
         * @description Checks the house rules without creating a game, and describes their scoring in words for
         *     players. You can send the `rules` of an existing game unchanged.
         */
        post: operations["explainRules"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/score": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Score dice
         * @description Returns the points for setting all the dice aside, and every legal way to set some aside.
         */
        post: operations["scoreDice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the process is alive
         * @description This check does not use Redis, because restarting the node would not end a Redis outage.
         */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that moves can be stored
         * @description Fails while Redis is down, full or read-only. Like the metrics, it is hidden from the public.
         */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Prometheus metrics
         * @description Latency and viewers are added up over this node's processes. Queue depths and overdue turns
         *     describe the whole service, so every node reports the same values.
         *
         *     Ask a node directly, from a private address. Through a proxy, the reply is a 404.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface webhooks {
    notice: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Receive a notice
         * @description The service sends this request to your webhook for each notice, in order and at least once. Verify it with a Standard Webhooks library.
         */
        post: operations["receiveNotice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface components {
    schemas: {
        /** @description An account. Whoever has its key acts as the account. */
        Account: {
            /**
             * @description The account's id. It is not secret: others use it to challenge the account.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            id: string;
            /**
             * @description The account's name.
             * @example Ada
             */
            name: string;
            /**
             * Format: date-time
             * @description When the account was created.
             * @example 2026-01-31T18:04:05.123Z
             */
            created_at: string;
        };
        /** @description Every legal move, best first. */
        Advice: {
            /** @description Whether the chances are exact. If not, they are estimates. */
            exact: boolean;
            /**
             * @description Each seat's chance of winning, if everyone plays their best.
             * @example [
             *       0.548,
             *       0.452
             *     ]
             */
            win_probabilities: number[];
            /** @description The legal moves, best first. The list is empty if nothing in the roll scores. */
            moves: components["schemas"]["RankedMove"][];
        };
        /** @description The points for three to six dice of each face. Each key is a `Face`. */
        Alike: {
            [key: string]: number[];
        };
        /**
         * @description The points for three to six dice of each face. A face that you leave out keeps its points.
         *
         *     Three alike must be worth at least 50. A value is raised if the same dice would score more as
         *     one fewer alike plus a single. For example, if three D are 1000 then four D are at least 1100. Each key is a `Face`.
         */
        AlikeRequest: {
            [key: string]: number[] | null;
        };
        /** @description A move that banks the turn's points. It can set dice aside first. */
        BankRequest: {
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /**
             * @description The positions in `turn.roll` of dice to set aside first, counted from 0. If either part of the move is refused, nothing changes.
             * @example [
             *       0,
             *       2
             *     ]
             */
            set_aside?: number[] | null;
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description A request to cancel a game that has not started. */
        CancelRequest: {
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
        };
        /**
         * @description A row's label as data. The row fits if every condition that is given holds.
         *
         *     The totals are those at the start of the turn. The rival is the other player with the most.
         */
        CardConditions: {
            /** @description The player's total is at most this. */
            most_score?: number;
            /** @description The rival's total is at least this. */
            least_rival?: number;
            /** @description The player's total minus the rival's is at most this. */
            most_lead?: number;
            /** @description The player has greeded out this many times in a row. */
            greed_outs?: number;
        };
        /** @description What a player who follows the card gives up against perfect play, in two-seat games. */
        CardLoss: {
            /**
             * @description The chance of winning given up in an average game, from 0 to 1.
             * @example 0.01
             */
            chance: number;
            /**
             * @description The margin of error of `chance`, at 95% confidence.
             * @example 0.001
             */
            margin: number;
            /**
             * @description How many games were played to measure it.
             * @example 4000
             */
            games: number;
        };
        /** @description A row of a card's table. */
        CardRow: {
            /**
             * @description When the row applies, in words.
             * @example You trail by 750+
             */
            label: string;
            when: components["schemas"]["CardConditions"];
            /**
             * @description Six numbers of points, for one to six dice left. The section's `text` explains them.
             * @example [
             *       300,
             *       300,
             *       500,
             *       1200,
             *       2500,
             *       3500
             *     ]
             */
            values: number[];
        };
        /** @description One instruction of a card, with the table that it refers to. */
        CardSection: {
            /**
             * @description What the section decides. It is `carry_over`, `keep`, `bank`, `finish` or `final_round`, and a later release may add more values.
             * @example bank
             */
            name: string;
            /**
             * @description The section's heading.
             * @example When to bank
             */
            title: string;
            /**
             * @description What the player should do.
             * @example Bank, and you have won.
             */
            text: string;
            /** @description The table, which may be empty. Use the first row that fits. */
            rows: components["schemas"]["CardRow"][];
        };
        /** @description A player took over the previous player's dice and points. Their roll follows. */
        CarriedOver: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "carried_over";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that took them. */
            seat: number;
            /** @description The points that the turn starts with. */
            points: number;
            /** @description The number of dice to roll. */
            dice_left: number;
        };
        /** @description The points and dice that the previous player left. `carry_over` on a roll takes them. */
        Carry: {
            /**
             * @description The points that the turn would start with.
             * @example 600
             */
            points: number;
            /**
             * @description The number of dice to roll.
             * @example 3
             */
            dice_left: number;
        };
        /** @description The carry-over that is on offer, at the start of a turn under the house rule `carry_over`. */
        CarryRequest: {
            /** @description The points that the previous player banked. */
            points: number;
            /** @description The number of dice that they left. It is 6 if they set every die aside. */
            dice_left: number;
        };
        /** @description A way to score with all six dice, or a straight of five. */
        Combination: {
            /**
             * @description The name of the combination's field in a scoring table.
             * @example three_pairs
             */
            field: string;
            /**
             * @description The name to show to players.
             * @example Three pairs
             */
            name: string;
            /**
             * @description An example of dice that score in this way.
             * @example [
             *       "g",
             *       "g",
             *       "r",
             *       "r",
             *       "d",
             *       "d"
             *     ]
             */
            faces: components["schemas"]["Face"][];
            /**
             * @description The points that the combination is worth. It is 0 if it does not score under these rules.
             * @example 750
             */
            points: number;
            /** @description Every set of dice that scores as this combination. Each set is sorted in the order of the rule book's `faces`. */
            matches: components["schemas"]["Face"][][];
        };
        /** @description New points for an earlier turn with real dice. */
        CorrectRequest: {
            /**
             * @description The `number` of the turn, as in its `turn_started`.
             * @example 3
             */
            turn: number;
            /**
             * @description The points that the player really banked, or 0 for a greed out.
             * @example 600
             */
            points: number;
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description The account to create. */
        CreateAccountRequest: {
            /**
             * @description The account's name, of 1 to 40 characters. It does not have to be unique.
             * @example Ada
             */
            name: string;
        };
        /** @description The game to create. */
        CreateGameRequest: {
            /** @description The seats, in playing order. Any mix of kinds is allowed, even AIs alone. */
            players: components["schemas"]["PlayerRequest"][];
            rules?: components["schemas"]["RulesRequest"] | null;
            /** @description The seconds that a human has for each turn. A player who runs out of time three turns in a row is out of the game. By default there is no limit. */
            turn_seconds?: number | null;
            /** @description If true, the lobby lists the game, and anyone may take an open seat without an invite. */
            public?: boolean | null;
            /** @description This makes the dice repeatable, for tests and practice. The dice secret is the SHA-256 of this text. It is refused if the game is `public` or has an open seat. */
            seed?: string | null;
            /** @description If true, the people roll real dice and enter them, or record whole turns, and they may undo. AI seats roll the server's dice. It is refused together with `turn_seconds`. */
            real_dice?: boolean | null;
            start?: components["schemas"]["StartRequest"] | null;
            /** @description The label of one of your leagues, whose standings the game will count in. You must send your account's key with the request. It has 1 to 40 characters. */
            league?: string | null;
        };
        /** @description The new game, with its tokens and its invite. */
        CreatedGame: {
            game: components["schemas"]["Game"];
            /** @description A token for each human seat that this request filled. */
            tokens: components["schemas"]["SeatToken"][];
            /** @description Give this to the people whom you invite, who send it when they join. It is null if the game has no invite. */
            invite: string | null;
        };
        /** @description A player rolled the dice that were not set aside. */
        DiceRolled: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "dice_rolled";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that rolled. */
            seat: number;
            /** @description The faces that the dice show. */
            faces: components["schemas"]["Face"][];
            /** @description Whether this is a hot roll: the player had set all six dice aside, and rolled all six again. */
            hot: boolean;
            /** @description The text that was mixed into this roll. It is the latest nonce that any player sent, or empty if there was none. */
            nonce: string;
            /** @description This is true if a person rolled real dice and entered them. Otherwise it is left out. */
            entered?: boolean;
        };
        /** @description A player set aside scoring dice from the latest roll. */
        DiceSetAside: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "dice_set_aside";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that set them aside. */
            seat: number;
            /** @description The positions of the dice in that roll, counted from 0. */
            positions: number[];
            /** @description The faces that the dice show. */
            faces: components["schemas"]["Face"][];
            /** @description The points that these dice are worth. */
            points: number;
            /** @description The points of the turn so far, including these. */
            turn_points: number;
        };
        /** @description This request has no fields. */
        EmptyRequest: Record<string, never>;
        /** @description Something that happened in a game. Its `type` says what. */
        Event: components["schemas"]["GameCreated"] | components["schemas"]["PlayerJoined"] | components["schemas"]["PlayerLeft"] | components["schemas"]["GameStarted"] | components["schemas"]["TurnStarted"] | components["schemas"]["TurnExtended"] | components["schemas"]["DiceRolled"] | components["schemas"]["DiceSetAside"] | components["schemas"]["TurnBanked"] | components["schemas"]["GreededOut"] | components["schemas"]["TurnTimedOut"] | components["schemas"]["FinalRoundStarted"] | components["schemas"]["PlayerResigned"] | components["schemas"]["GameFinished"] | components["schemas"]["TurnRecorded"] | components["schemas"]["MoveUndone"] | components["schemas"]["CarriedOver"] | components["schemas"]["PenaltyPaid"] | components["schemas"]["TurnCorrected"] | components["schemas"]["UnknownEvent"];
        /** @description A page of events. */
        EventPage: {
            /** @description The events, oldest first and with no gaps. */
            events: components["schemas"]["Event"][];
            /**
             * @description Send this as `after` in your next request.
             * @example 6
             */
            next_after: number;
            /** @description Whether there are more events that you can fetch at once. */
            has_more: boolean;
            /** @description The game just after each of the `events`. It is left out unless you ask for it. */
            states?: components["schemas"]["Game"][];
        };
        /** @description The house rules to check and explain. */
        ExplainRequest: {
            rules?: components["schemas"]["RulesRequest"] | null;
        };
        /** @description The house rules, with their scoring described for players. */
        Explanation: {
            /** @description The rules. Here they always include `scoring`, even if it is Greed's own table. */
            rules: components["schemas"]["Rules"];
            /** @description The rows of the scoring table, with the fewest points first. */
            scoring: components["schemas"]["ScoringRow"][];
            /** @description The scoring rules that the table does not show, in words for players. */
            scoring_note: string;
            /** @description All the combinations of six dice, including those that do not score under these rules. */
            combinations: components["schemas"]["Combination"][];
            /**
             * @description The largest value allowed in a scoring table.
             * @example 10000
             */
            max_points: number;
            /**
             * @description Every value in a scoring table must be a multiple of this.
             * @example 50
             */
            step: number;
            /** @description Both straights of five dice, even if they do not score under these rules. */
            straights: components["schemas"]["Combination"][];
        };
        /**
         * @description A face of a die. The values stand for $, G, R, the light green E, the blue E and D.
         * @enum {string}
         */
        Face: "dollar" | "g" | "r" | "e_green" | "e_blue" | "d";
        /** @description One face of a die. */
        FaceInfo: {
            /** @example g */
            face: components["schemas"]["Face"];
            /**
             * @description The symbol that is printed on the face.
             * @example G
             */
            symbol: string;
            /**
             * @description The colour of the symbol.
             * @example yellow
             */
            colour: string;
            /**
             * @description The number that this face shows as, in a game with the house rule `pips`.
             * @example 5
             */
            pips: number;
            /**
             * @description The points for a single die with this face. It is null if a single die does not score.
             * @example 50
             */
            single: number | null;
            /**
             * @description The points for three dice with this face.
             * @example 500
             */
            trio: number;
        };
        /** @description The values that let you check that the dice were fair. */
        Fairness: {
            /**
             * @description The SHA-256 of the dice secret, in hex. Save it before the first roll, so that you can check the secret against it after the game.
             * @example bb824020cf29e53ad9364e69355e38ab7010d3f6c37a3042f67cfd9a2843c037
             */
            commitment: string;
            /** @description The secret from which all the rolls are computed, in hex. It is null until the game is finished. */
            secret: string | null;
            /** @description Whether the game's creator chose the secret with `seed`, and so could know the dice. */
            seeded: boolean;
        };
        /** @description Once a player reaches the target, every other player gets one more turn. */
        FinalRound: {
            /**
             * @description The seat that reached the target.
             * @example 1
             */
            opened_by: number;
            /**
             * @description The seats that have not finished their last turn, starting with the one that is playing.
             * @example [
             *       0
             *     ]
             */
            seats_left: number[];
        };
        /** @description The state of the final round, if it has started. */
        FinalRoundRequest: {
            /** @description The seat that reached the target. */
            opened_by: number;
            /** @description The seats that have not finished their last turn, starting with the one that is playing. */
            seats_left: number[];
        };
        /** @description A player reached the target, so every other player gets one more turn. */
        FinalRoundStarted: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "final_round_started";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that reached the target. */
            seat: number;
        };
        /** @description The state of a game. Its `turn` is null unless its `status` is `playing`. */
        Game: {
            /**
             * @description The game's id. It cannot be guessed, and anyone who has it may watch the game.
             * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
             */
            id: string;
            /**
             * @description The version of the game's last event. Events count from 1.
             * @example 6
             */
            version: number;
            status: components["schemas"]["GameStatus"];
            /**
             * Format: date-time
             * @description When the game was created.
             * @example 2026-01-31T18:04:05.123Z
             */
            created_at: string;
            /** @description Whether the lobby lists the game. */
            public: boolean;
            /** @description The seconds that a human has for each turn. It is null if there is no turn clock. */
            turn_seconds: number | null;
            rules: components["schemas"]["Rules"];
            /** @description The seats, in playing order. */
            players: components["schemas"]["Player"][];
            turn: components["schemas"]["Turn"] | null;
            final_round: components["schemas"]["FinalRound"] | null;
            /** @description The seat that won. It is null until the game ends, and if nobody won. */
            winner: number | null;
            /** @description Why the game ended, or null if it has not. It is `highest_score`, `last_player`, `abandoned`, `too_long`, `cancelled` or `reached_target`, and a later release may add more values. */
            reason: string | null;
            fairness: components["schemas"]["Fairness"];
            /**
             * @description The id of the account that created the game. It is left out if there is none.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            host?: string;
            /**
             * @description The id of the previous game, in a rematch. It is left out if there is none.
             * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
             */
            rematch_of?: string;
            /** @description This is true if the people roll real dice, and enter what they rolled. In such a game, `undo` is the step that an undo would take back, and is left out if there is none. Otherwise it is left out. */
            real_dice?: boolean;
            start?: components["schemas"]["Start"];
            undo?: components["schemas"]["Step"];
            /**
             * @description The label of the host's league that the game counts in. It is left out if there is none.
             * @example 2026-W52
             */
            league?: string;
            /**
             * Format: date-time
             * @description When the game finished. It is left out until then.
             * @example 2026-01-31T18:24:05.123Z
             */
            finished_at?: string;
            /** @description The seat of the player who declined the game, if they were challenged by name. Otherwise it is left out. */
            declined_by?: number;
        };
        /** @description A game was created. This is the first event of every game. */
        GameCreated: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "game_created";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The game's id. */
            game_id: string;
            /** @description The seats, in playing order. */
            players: components["schemas"]["Seat"][];
            /** @description The game's house rules. */
            rules: components["schemas"]["Rules"];
            /** @description The seconds that a human has for each turn. It is null if there is no turn clock. */
            turn_seconds: number | null;
            /** @description Whether the lobby lists the game. */
            public: boolean;
            /** @description The SHA-256 of the dice secret, in hex. */
            commitment: string;
            /** @description Whether the game's creator chose the secret, and so could know the dice. */
            seeded: boolean;
            /** @description The id of the account that created the game. It is left out if there is none. */
            host?: string;
            /** @description The id of the previous game. It is left out unless this game is a rematch. */
            rematch_of?: string;
            /** @description This is true if the people roll real dice, and enter what they rolled. Otherwise it is left out. */
            real_dice?: boolean;
            /** @description The totals and the seat from which the game starts. It is left out unless the game's creator gave it. */
            start?: components["schemas"]["Start"];
            /** @description The label of the host's league that the game counts in. It is left out if there is none. */
            league?: string;
        };
        /** @description The game ended. This is the last event of a game. */
        GameFinished: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "game_finished";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that won. It is null if nobody won. */
            winner: number | null;
            /** @description The final total of each seat, in playing order. */
            scores: number[];
            /** @description Why the game ended. It is `highest_score`, `last_player`, `abandoned`, `too_long`, `cancelled` or `reached_target`, and a later release may add more values. */
            reason: string;
            /** @description The secret from which all the rolls were computed, in hex. */
            secret: string;
            /** @description The seat of the player who declined, if they were challenged by name. Otherwise it is left out. */
            declined_by?: number;
        };
        /** @description One page of a list of games. */
        GamePage: {
            /** @description The games, newest first unless you ask for another order. */
            games: components["schemas"]["Game"][];
            /** @description Send this as `cursor` to get the next page. It is null on the last page. */
            next_cursor: string | null;
        };
        /** @description All the seats are taken, so the game has started. */
        GameStarted: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "game_started";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
        };
        /**
         * @description A game is `waiting` while it has an open seat, then `playing`, and then `finished`.
         * @enum {string}
         */
        GameStatus: "waiting" | "playing" | "finished";
        /** @description Nothing in the latest roll scores, so the turn is over and its points are lost. */
        GreededOut: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "greeded_out";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that rolled. */
            seat: number;
            /** @description The points that the player had set aside in the turn. */
            points_lost: number;
        };
        /** @description The check passed. */
        Health: {
            /**
             * @description This is always `ok`.
             * @example ok
             */
            status: string;
        };
        /** @description Advice for the player whose turn it is. */
        Hint: {
            /** @description Whether the chances are exact. If not, they are estimates. */
            exact: boolean;
            /**
             * @description Each seat's chance of winning, if everyone plays their best.
             * @example [
             *       0.548,
             *       0.452
             *     ]
             */
            win_probabilities: number[];
            /** @description The legal moves, best first. The list is empty if nothing in the roll scores. */
            moves: components["schemas"]["RankedMove"][];
            /**
             * @description The version of the game that the advice is for.
             * @example 6
             */
            version: number;
        };
        /** @description A rule that can be set for each game. */
        HouseRule: {
            /**
             * @description The name of the rule's field in `rules`.
             * @example target
             */
            name: string;
            /**
             * @description The rule's default value, which is an integer or a boolean.
             * @example 5000
             */
            default: unknown;
            /**
             * @description The smallest value allowed. It is null for a boolean rule.
             * @example 500
             */
            minimum: number | null;
            /**
             * @description The largest value allowed. It is null for a boolean rule.
             * @example 20000
             */
            maximum: number | null;
            /**
             * @description The value must be a multiple of this. It is null for a boolean rule.
             * @example 50
             */
            step: number | null;
            /**
             * @description What the rule means, in words for players.
             * @example The first player to bank a total this high starts the final round.
             */
            description: string;
        };
        /** @description The account and its key. Save the key, because you cannot fetch it later. */
        IssuedKey: {
            account: components["schemas"]["Account"];
            /** @description Send this with each request, as `Authorization: Bearer <key>`. */
            key: string;
        };
        /** @description The player who joins. They get the seat reserved for them, or else the first free seat. */
        JoinRequest: {
            /**
             * @description The player's name. It must have 1 to 40 characters, not counting spaces at either end, and no control characters. It must differ from the other names in the game by more than case.
             * @example Ada
             */
            name: string;
            /** @description The `invite` from the reply that created the game. A public game does not need one. */
            invite?: string | null;
            /** @description The id that this human player has in your app. It lets one account act for many users. For example, a chat bot seats Ada with the `ref` `discord:80351`, her id in the chat. The bot's notices then carry that `ref`, so it knows whom to tell, and she gets her own row in its standings. Leave it out if the account plays as itself. Anyone who watches the game can see it. */
            ref?: string | null;
        };
        /** @description The game, and the token for the seat that you took. */
        JoinedGame: {
            game: components["schemas"]["Game"];
            /** @description A token for each human seat that this request filled. */
            tokens: components["schemas"]["SeatToken"][];
        };
        /** @description The dice that were set aside from one roll. */
        KeptDice: {
            /**
             * @description The faces of the dice.
             * @example [
             *       "g",
             *       "r",
             *       "d"
             *     ]
             */
            faces: components["schemas"]["Face"][];
            /**
             * @description The points that these dice are worth.
             * @example 600
             */
            points: number;
        };
        /** @description The limits on games and requests. */
        Limits: {
            /**
             * @description The minimum number of seats in a game.
             * @example 2
             */
            min_seats: number;
            /**
             * @description The maximum number of seats in a game.
             * @example 8
             */
            max_seats: number;
            /**
             * @description The maximum number of characters in a name.
             * @example 40
             */
            name_length: number;
            /**
             * @description The maximum number of characters in a `ref`.
             * @example 100
             */
            ref_length: number;
            /**
             * @description The maximum number of characters in a nonce.
             * @example 64
             */
            nonce_length: number;
            /**
             * @description The smallest `turn_seconds` allowed.
             * @example 2
             */
            min_turn_seconds: number;
            /**
             * @description The largest `turn_seconds` allowed.
             * @example 604800
             */
            max_turn_seconds: number;
            /**
             * @description A game ends as `too_long` before it has more events than this.
             * @example 20000
             */
            max_events: number;
            /**
             * @description A game ends as `abandoned` after this many days without an event.
             * @example 30
             */
            idle_days: number;
            /**
             * @description The largest `wait` allowed, in seconds.
             * @example 30
             */
            max_wait_seconds: number;
            /**
             * @description The maximum size of a request's body, in bytes.
             * @example 65536
             */
            body_bytes: number;
            /**
             * @description The maximum size of a log that is sent for replay, in bytes.
             * @example 20971520
             */
            replay_body_bytes: number;
        };
        /** @description The complete log of a game. */
        Log: {
            /**
             * @description The name and version of the log's format.
             * @example greed-log/1
             */
            format: string;
            /** @description All the game's events, in order. */
            events: components["schemas"]["Event"][];
        };
        /** @description One player's mistakes of one kind. */
        MistakeTotal: {
            /**
             * @description The kind of mistake. It is `banked_too_early`, `banked_a_loss`, `opened_final_round_too_early`, `rolled_too_long`, `kept_too_many`, `kept_too_few`, `kept_wrong_dice`, `took_carry_over` or `passed_carry_over`, and a later release may add more values.
             * @example banked_too_early
             */
            kind: string;
            /**
             * @description How many of the player's decisions were mistakes of this kind.
             * @example 3
             */
            count: number;
            /**
             * @description The chance of winning that they cost in all.
             * @example 0.012
             */
            cost: number;
        };
        /** @description A move that has no details of its own, such as resigning or undoing. */
        MoveRequest: {
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description The game after the move, and the events that the move caused. */
        MoveResult: {
            game: components["schemas"]["Game"];
            /** @description The events that the move caused, in order. */
            events: components["schemas"]["Event"][];
        };
        /** @description A person took back the latest step. The events after `back_to` stay, but no longer count. */
        MoveUndone: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "move_undone";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that asked for the undo. */
            seat: number;
            /** @description The version whose position holds again. */
            back_to: number;
            /** @description The step that was taken back, together with everything that followed it. */
            step: components["schemas"]["Step"];
            /** @description The position at version `back_to`. */
            restored: components["schemas"]["RestoredPosition"];
        };
        /**
         * @description What the player does after setting dice aside.
         * @enum {string}
         */
        NextStep: "roll" | "bank";
        /** @description Something happened in one of your games. Fetch the game, as it may have changed since. */
        Notice: {
            /**
             * @description The notice's number. An account's notices count from 1, with no gaps.
             * @example 7
             */
            number: number;
            /**
             * @description What happened. It is `challenged`, `game_started`, `your_turn` or `game_finished`, and a later release may add more values.
             * @example your_turn
             */
            type: string;
            /**
             * Format: date-time
             * @description When it happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /**
             * @description The id of the game in which it happened.
             * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
             */
            game_id: string;
            /**
             * @description The version of the event that caused the notice.
             * @example 3
             */
            version: number;
            /**
             * @description The seat of yours that the notice is about. It is null if you host the game and have no seat.
             * @example 0
             */
            seat: number | null;
            /** @description The `ref` of that seat, which tells you which of your users to notify. It is null if the seat has none. */
            ref: string | null;
            /**
             * @description The id of the account that created the game. It is null if there is none.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            host: string | null;
        };
        /** @description A page of notices. */
        NoticePage: {
            /** @description The notices, oldest first and with no gaps. */
            notices: components["schemas"]["Notice"][];
            /**
             * @description Send this as `after` in your next request.
             * @example 7
             */
            next_after: number;
            /** @description Whether there are more notices that you can fetch at once. */
            has_more: boolean;
        };
        /** @description The seats that you hold in a game. */
        OwnSeats: {
            /**
             * @description The seats, in playing order. It is empty for an account that has no seat.
             * @example [
             *       0
             *     ]
             */
            seats: number[];
        };
        /** @description A player's third greed out in a row cost them points, and their count starts again. */
        PenaltyPaid: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "penalty_paid";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that paid. */
            seat: number;
            /** @description The points that the player lost. It is less than the penalty if they had fewer. */
            points: number;
            /** @description The player's new total. */
            score: number;
        };
        /** @description A seat, with its player's score. */
        Player: {
            /**
             * @description The seat's number. Seats count from 0, in playing order.
             * @example 0
             */
            seat: number;
            kind: components["schemas"]["PlayerKind"];
            /**
             * @description The player's name. It is null while the seat is open.
             * @example Ada
             */
            name: string | null;
            /**
             * @description The id that the player has in the app that seated them, such as a chat user's id. It is null if the app sent none.
             * @example discord:80351
             */
            ref: string | null;
            /** @description How well the AI plays, or null if the seat is not an AI's. It is `easy`, `normal` or `optimal`, and a later release may add more values. */
            level: string | null;
            /**
             * @description The id of the account that holds the seat. It is left out if there is none.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            account?: string;
            /** @description This is true while an open seat is reserved for someone. Otherwise it is left out. */
            reserved?: boolean;
            reserved_for?: components["schemas"]["Reservation"];
            /**
             * @description The total of the points that the player has banked.
             * @example 1250
             */
            score: number;
            /** @description Whether the player has left the game. */
            resigned: boolean;
            /** @description How many times in a row the player has greeded out. The third costs the `greed_out_penalty`. It is left out if the game has no penalty. */
            greed_outs?: number;
        };
        /** @description A player took an open seat. */
        PlayerJoined: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "player_joined";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that the player took. */
            seat: number;
            /** @description The player's name. */
            name: string;
            /** @description The id that the player has in the app that seated them. It is null if the app sent none. */
            ref: string | null;
            /** @description The id of the account that holds the seat. It is left out if there is none. */
            account?: string;
        };
        /**
         * @description A seat is held by a `human` or by the service's `ai`, or it is still `open`.
         * @enum {string}
         */
        PlayerKind: "human" | "ai" | "open";
        /** @description A player left before the game started. */
        PlayerLeft: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "player_left";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that is open again. */
            seat: number;
        };
        /** @description A seat in the new game. */
        PlayerRequest: {
            /** @description Who takes the seat. You get a token for each `human` seat. An `open` seat waits for someone to join. */
            kind: components["schemas"]["PlayerKind"];
            /**
             * @description The player's name, which is required for a human. AIs without a name are called Claude, Gwen, Gemma, AI 4 and so on. A player who is challenged with `account` plays under this name, whatever name they join with. It must have 1 to 40 characters, not counting spaces at either end, and no control characters. It must differ from the other names in the game by more than case.
             * @example Ada
             */
            name?: string | null;
            /** @description The id that this human player has in your app. It lets one account act for many users. For example, a chat bot seats Ada with the `ref` `discord:80351`, her id in the chat. The bot's notices then carry that `ref`, so it knows whom to tell, and she gets her own row in its standings. Leave it out if the account plays as itself. Anyone who watches the game can see it. */
            ref?: string | null;
            /**
             * @description How well an AI plays. The levels are easy, normal, optimal, and the default is optimal.
             * @example optimal
             */
            level?: string | null;
            /** @description To challenge an account, give its id on an `open` seat. The seat is then reserved for that account, or for its user `ref` if you give one. You must send your own account's key with the request. */
            account?: string | null;
        };
        /** @description A player is out of the game. They take no more turns and cannot win. */
        PlayerResigned: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "player_resigned";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that is out. */
            seat: number;
            /** @description Whether the player chose to resign, or ran out of time three turns in a row. It is `resigned` or `timed_out`, and a later release may add more values. */
            reason: string;
            /** @description The points that the player had set aside, if it was their turn. Otherwise it is 0. */
            points_lost: number;
        };
        /** @description A situation in a game. Give one of `roll`, `numbers` and `dice_left`. */
        Position: {
            /** @description The banked total of each seat, in playing order. */
            scores: number[];
            /** @description The seat whose turn it is. */
            seat: number;
            /** @description The points already set aside in this turn. Do not count the dice in `roll`. */
            turn_points?: number | null;
            /** @description The dice that the player has rolled and must choose from. */
            roll?: components["schemas"]["Face"][] | null;
            /** @description The number of dice left to roll, after a set-aside or at the start of a turn. */
            dice_left?: number | null;
            rules?: components["schemas"]["RulesRequest"] | null;
            /** @description The seats that have resigned. */
            resigned?: number[] | null;
            final_round?: components["schemas"]["FinalRoundRequest"] | null;
            /** @description If several seats share the highest total, the one that reached it first and so wins a tie. */
            leader?: number | null;
            /** @description The dice as numbers from 1 to 6, in place of `roll`. D is 1, the blue E is 2, the green E is 3, R is 4, G is 5 and $ is 6. */
            numbers?: number[] | null;
            /** @description Under a `greed_out_penalty`, how many turns in a row each seat has greeded out. The default is 0 for every seat. */
            greed_outs?: number[] | null;
            carry?: components["schemas"]["CarryRequest"] | null;
        };
        /** @description A named set of house rules. */
        Preset: {
            /**
             * @description Send this as `rules.preset` to play by these rules.
             * @example farkle
             */
            name: string;
            /** @description The rules. Here they always include `scoring`, even if it is Greed's own table. */
            rules: components["schemas"]["Rules"];
        };
        /** @description An error, in the format of RFC 9457. */
        Problem: {
            /**
             * @description This is always `about:blank`. Use `code` to tell errors apart.
             * @example about:blank
             */
            type: string;
            /**
             * @description The name of the HTTP status.
             * @example Conflict
             */
            title: string;
            /**
             * @description The HTTP status.
             * @example 409
             */
            status: number;
            /**
             * @description What went wrong, for your program to check. Codes never change, but a later release may add more.
             * @example not_your_turn
             */
            code: string;
            /**
             * @description What went wrong and what to do about it, for a person to read.
             * @example Seat 1 is on turn. Wait for seat 0's turn.
             */
            detail: string;
            /** @description What is wrong with each field. The keys are paths such as `players.0.name`. */
            errors?: {
                [key: string]: string[];
            };
            /** @description With status 409, this is the game's current version. With `invalid_log`, it is the version of the first wrong event. */
            version?: number;
            /** @description With `cursor_expired`, send this as `after` in your next request. */
            next_after?: number;
        };
        /** @description What anyone who has an account's id may know about it. */
        PublicAccount: {
            /**
             * @description The account's id.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            id: string;
            /**
             * @description The account's name.
             * @example Ada
             */
            name: string;
        };
        /** @description A move, the player's chance of winning after it, and the facts behind that chance. */
        RankedMove: {
            /**
             * @description The positions in the roll of the dice to keep. It is null if there is no roll to choose from.
             * @example [
             *       0,
             *       2
             *     ]
             */
            set_aside: number[] | null;
            then: components["schemas"]["NextStep"];
            /**
             * @description The player's chance of winning after this move, from 0 to 1.
             * @example 0.548
             */
            win_probability: number;
            /**
             * @description The turn's points once the dice are set aside. A bank takes them, and a roll risks them.
             * @example 350
             */
            points_at_stake: number;
            /**
             * @description The number of dice left to roll once the dice are set aside.
             * @example 3
             */
            dice_left: number;
            /**
             * @description The chance that rolling `dice_left` dice greeds out. For a bank, it is the risk avoided.
             * @example 0.278
             */
            greed_out_chance: number;
            /**
             * @description The chance of being overtaken after banking `points_at_stake`. It is given, for a roll too, only if that bank would open the final round.
             * @example 0.31
             */
            overtaken_chance?: number;
            /** @description This is true for a bank that ends the player's last turn without taking the lead. It is left out otherwise. */
            loses_for_certain?: boolean;
            /**
             * @description The kind of mistake that the move is, compared with the best one. It is `banked_too_early`, `banked_a_loss`, `opened_final_round_too_early`, `rolled_too_long`, `kept_too_many`, `kept_too_few`, `kept_wrong_dice`, `took_carry_over` or `passed_carry_over`, and a later release may add more values. It is left out if there is none.
             * @example banked_too_early
             */
            mistake?: string;
            /** @description This is true for the roll that takes the carry-over on offer. It is left out otherwise. */
            carry_over?: boolean;
        };
        /** @description A whole turn with real dice, as one number. */
        RecordRequest: {
            /**
             * @description The points that the player banked, or 0 for a greed out.
             * @example 450
             */
            points: number;
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description A request to offer a rematch, or to accept one. */
        RematchRequest: {
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description The account's new name. */
        RenameAccountRequest: {
            /**
             * @description The account's name, of 1 to 40 characters. It does not have to be unique.
             * @example Ada
             */
            name: string;
        };
        /** @description The log follows the rules, and leads to this game. */
        Replay: {
            game: components["schemas"]["Game"];
            /** @description This is true if every roll follows from the secret that the log committed to. It is null if the game is unfinished, because the secret is not known yet. It is false for a finished game with real dice, which nobody can check. */
            dice_verified: boolean | null;
            /** @description The game just after each event, starting with the one that follows version `after`. If the last is not yet `game`, ask again with its version as `after`. It is left out unless you ask for it. */
            states?: components["schemas"]["Game"][];
        };
        /** @description The player for whom an open seat is reserved. */
        Reservation: {
            /**
             * @description The id of the account that may take the seat. It is left out if there is none.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            account?: string;
            /** @description The `ref` that the account must send when it joins. It is left out if there is none. */
            ref?: string;
            /**
             * @description The name that the challenger gave the player or, in a rematch, the name that they had in the previous game. It is left out if there is none.
             * @example Grace
             */
            name?: string;
        };
        /** @description The position that holds again after an undo. */
        RestoredPosition: {
            /** @description The total of each seat, in playing order. */
            scores: number[];
            /** @description For each seat, the version at which it reached its total. This breaks ties. */
            scored_at: number[];
            /** @description For each seat, the greed outs in a row that count toward a penalty. */
            greed_outs: number[];
            /** @description The turn's number. */
            number: number;
            /** @description The seat whose turn it is. */
            seat: number;
            /** @description What the seat must do next. */
            phase: components["schemas"]["TurnPhase"];
            /** @description The points of the turn so far. */
            points: number;
            /** @description The number of dice that have not been set aside. */
            dice_left: number;
            /** @description The dice set aside in this turn, roll by roll. */
            kept: components["schemas"]["KeptDice"][];
            /** @description The dice on the table. It is left out unless the phase is `set_aside`. */
            roll?: components["schemas"]["Face"][];
            /** @description The carry-over that is on offer. It is left out if there is none. */
            carry?: components["schemas"]["Carry"];
            /** @description The final round. It is left out if that has not started. */
            final_round?: components["schemas"]["FinalRound"];
            /** @description The step that another undo would take back. It is left out if there is none. */
            undo?: components["schemas"]["Step"];
        };
        /** @description The review of a finished game. */
        Review: {
            /**
             * @description The game's id.
             * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
             */
            game_id: string;
            /**
             * @description The game's last version.
             * @example 142
             */
            version: number;
            /** @description Whether all the chances are exact. If not, some are estimates. */
            exact: boolean;
            /** @description The chances of winning after each event of the game. */
            timeline: components["schemas"]["ReviewMoment"][];
            /** @description Every decision that a player made, in order. */
            decisions: components["schemas"]["ReviewDecision"][];
            /** @description A summary for each seat, in playing order. */
            players: components["schemas"]["ReviewAccount"][];
        };
        /** @description What led to one player's result. The parts add up: `start + luck + decisions = result`. */
        ReviewAccount: {
            /**
             * @description The player's seat.
             * @example 0
             */
            seat: number;
            /**
             * @description The player's chance of winning at the start of the game.
             * @example 0.548
             */
            start: number;
            /**
             * @description The chance of winning that the dice added or took away.
             * @example 0.414
             */
            luck: number;
            /**
             * @description The chance of winning that all the players' decisions added or took away. It equals `gifts - mistakes`.
             * @example 0.038
             */
            decisions: number;
            /**
             * @description The chance of winning that the player lost through their own decisions.
             * @example 0.012
             */
            mistakes: number;
            /**
             * @description The chance of winning that the player gained through the others' decisions.
             * @example 0.05
             */
            gifts: number;
            /**
             * @description This is 1 for the winner, and 0 for everyone else.
             * @example 1
             */
            result: number;
            /**
             * @description The part of `luck` that comes from rounding in the AI's tables or from errors in its estimates, and not from the dice.
             * @example 0.0001
             */
            drift: number;
            /** @description The player's mistakes by kind, with the commonest kind first. */
            mistake_kinds: components["schemas"]["MistakeTotal"][];
        };
        /** @description A decision that a player made, compared with the best move. */
        ReviewDecision: {
            /**
             * @description The version of the first event that the decision caused.
             * @example 5
             */
            version: number;
            /**
             * @description The seat that made the decision.
             * @example 0
             */
            seat: number;
            /**
             * @description The turn's number.
             * @example 1
             */
            turn: number;
            /**
             * @description The dice to choose from. It is empty for the choice of a carry-over.
             * @example [
             *       "g",
             *       "r",
             *       "d"
             *     ]
             */
            roll: components["schemas"]["Face"][];
            /**
             * @description The points set aside before this roll.
             * @example 0
             */
            turn_points: number;
            played: components["schemas"]["RankedMove"];
            best: components["schemas"]["RankedMove"];
            /**
             * @description How much lower the chance of winning was after `played` than after `best`.
             * @example 0.012
             */
            cost: number;
            /**
             * @description How good the decision was. It is `best`, `good`, `inaccuracy`, `mistake` or `blunder`, and a later release may add more values.
             * @example inaccuracy
             */
            grade: string;
            position: components["schemas"]["ReviewPosition"];
        };
        /** @description The chances of winning after one event. */
        ReviewMoment: {
            /**
             * @description The event's version.
             * @example 4
             */
            version: number;
            /**
             * @description Each seat's chance of winning, from 0 to 1.
             * @example [
             *       0.548,
             *       0.452
             *     ]
             */
            win_probabilities: number[];
        };
        /** @description A situation in a game. Add the game's `rules`, and it is a body for `POST /v1/advice`. */
        ReviewPosition: {
            /**
             * @description The banked total of each seat, in playing order.
             * @example [
             *       4000,
             *       4800
             *     ]
             */
            scores: number[];
            /**
             * @description The seat whose turn it is.
             * @example 0
             */
            seat: number;
            /**
             * @description The points set aside before this roll.
             * @example 0
             */
            turn_points: number;
            /** @description The dice to choose from. A position with `carry` has none. */
            roll?: components["schemas"]["Face"][];
            /** @description It is 6, in a position with `carry`. */
            dice_left?: number;
            carry?: components["schemas"]["Carry"];
            /** @description The seats that have resigned, if any. */
            resigned?: number[];
            final_round?: components["schemas"]["FinalRound"];
            /** @description If several seats share the highest total, the one that wins. */
            leader?: number;
            /** @description Under a `greed_out_penalty`, how many turns in a row each seat has greeded out. */
            greed_outs?: number[];
        };
        /** @description A move that rolls the dice that are left. It can set dice aside first. */
        RollRequest: {
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /**
             * @description The positions in `turn.roll` of dice to set aside first, counted from 0. If either part of the move is refused, nothing changes.
             * @example [
             *       0,
             *       2
             *     ]
             */
            set_aside?: number[] | null;
            /** @description Printable ASCII text that is mixed into this roll and the later ones. If you send a new random value with each roll, not even the server can know the dice in advance. */
            nonce?: string | null;
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
            /** @description What you rolled, with one face for each die. A game with `real_dice` requires this or `numbers`, and any other game refuses both. */
            faces?: components["schemas"]["Face"][] | null;
            /** @description The dice as numbers from 1 to 6, in place of `faces`. D is 1, the blue E is 2, the green E is 3, R is 4, G is 5 and $ is 6. */
            numbers?: number[] | null;
            /** @description If true, the turn starts with the points and the dice of `turn.carry`. */
            carry_over?: boolean | null;
        };
        /** @description The faces, the scoring table, the house rules and the limits. */
        RuleBook: {
            /** @description The six faces, in the order that is used to compute a roll from the dice secret. */
            faces: components["schemas"]["FaceInfo"][];
            /** @description Greed's scoring table. The points for several groups from one roll add up. */
            scoring: components["schemas"]["ScoringRow"][];
            /** @description The scoring rules that the table does not show, in words for players. */
            scoring_note: string;
            /** @description The rules that can be set for each game, with their defaults and ranges. If a game's `rules` leaves one out, it has its default. A later release may add to this list. */
            house_rules: components["schemas"]["HouseRule"][];
            /** @description The named sets of house rules, with the default one first. */
            presets: components["schemas"]["Preset"][];
            /**
             * @description The levels at which an AI can play.
             * @example [
             *       "easy",
             *       "normal",
             *       "optimal"
             *     ]
             */
            levels: string[];
            /**
             * @description The level that an AI seat gets if you do not choose one.
             * @example optimal
             */
            default_level: string;
            limits: components["schemas"]["Limits"];
            /** @description Whether this server has turned its lobby off, so that no game can be public. It is left out if it is false. */
            no_lobby?: boolean;
        };
        /**
         * @description The house rules of a game.
         *
         *     `scoring` is left out if the game uses Greed's own table. Each rule after it is left out if it
         *     is false or 0.
         */
        Rules: {
            /**
             * @description The first player to bank a total this high starts the final round.
             * @example 5000
             */
            target: number;
            /**
             * @description A player who has no points yet must score this much in one turn to bank.
             * @example 0
             */
            opening_score: number;
            /**
             * @description Every player must score this much in a turn before they may bank.
             * @example 0
             */
            minimum_bank: number;
            /** @description A die that adds no points, such as a fourth R, may be set aside with its trio. It then counts toward a hot roll. */
            spare_dice: boolean;
            scoring?: components["schemas"]["Scoring"];
            /** @description Whether clients show the faces as ordinary dice, 1 to 6. The API's names stay the same. */
            pips?: boolean;
            /** @description A player who has set all six dice aside must roll again, and may not bank. */
            roll_hot_dice?: boolean;
            /** @description There is no final round. The first player to bank the target wins. */
            first_to_target?: boolean;
            /**
             * @description A player who greeds out three turns in a row loses this many points, but never goes below 0.
             * @example 500
             */
            greed_out_penalty?: number;
            /** @description After a bank, the next player may start by rolling the dice that were left, with that turn's points at stake. The player who banked keeps those points. */
            carry_over?: boolean;
        };
        /**
         * @description The house rules for a game.
         *
         *     A rule that you leave out comes from the preset. The defaults below are those of `greed`.
         */
        RulesRequest: {
            /** @description The first player to bank a total this high starts the final round. The default is 5000. */
            target?: number | null;
            /** @description A player who has no points yet must score this much in one turn to bank. The default is 0. */
            opening_score?: number | null;
            /** @description Every player must score this much in a turn before they may bank. The default is 0. */
            minimum_bank?: number | null;
            /** @description A die that adds no points, such as a fourth R, may be set aside with its trio. It then counts toward a hot roll. The default is true. */
            spare_dice?: boolean | null;
            scoring?: components["schemas"]["ScoringRequest"] | null;
            /** @description Whether clients show the faces as ordinary dice, 1 to 6. The API's names stay the same. The default is false. */
            pips?: boolean | null;
            /**
             * @description The named set of rules to start from: greed, farkle, farkle_flat, farkle_doubling. The other fields override it. The default is greed.
             * @example greed
             */
            preset?: string | null;
            /** @description A player who has set all six dice aside must roll again, and may not bank. The default is false. */
            roll_hot_dice?: boolean | null;
            /** @description There is no final round. The first player to bank the target wins. The default is false. */
            first_to_target?: boolean | null;
            /** @description A player who greeds out three turns in a row loses this many points, but never goes below 0. The default is 0. */
            greed_out_penalty?: number | null;
            /** @description After a bank, the next player may start by rolling the dice that were left, with that turn's points at stake. The player who banked keeps those points. The default is false. */
            carry_over?: boolean | null;
        };
        /** @description The host's ruling on a finished game. It counts in the host's standings and league. */
        Ruling: {
            /**
             * @description The seat that gets the win. It is null if `void`.
             * @example 1
             */
            winner: number | null;
            /** @description Whether the game counts for nobody. */
            void: boolean;
            /**
             * Format: date-time
             * @description When the ruling was made.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
        };
        /** @description The ruling. Send either `winner` or `void`. */
        RulingRequest: {
            /**
             * @description The seat that gets the win.
             * @example 1
             */
            winner?: number | null;
            /** @description If true, the game counts for nobody. */
            void?: boolean | null;
        };
        /** @description What the dice are worth. */
        Score: {
            /**
             * @description The points for setting all these dice aside. It is null if that is not legal.
             * @example 150
             */
            points: number | null;
            /** @description The legal ways to set some of these dice aside. Their `can_bank` assumes that this is the first roll of a turn, and that the player has not banked yet. */
            options: components["schemas"]["SetAsideOption"][];
        };
        /** @description The dice to score, and the house rules to score them by. Give either `faces` or `numbers`. */
        ScoreRequest: {
            /** @description The dice of one roll. */
            faces?: components["schemas"]["Face"][] | null;
            rules?: components["schemas"]["RulesRequest"] | null;
            /** @description The dice as numbers from 1 to 6, in place of `faces`. D is 1, the blue E is 2, the green E is 3, R is 4, G is 5 and $ is 6. */
            numbers?: number[] | null;
        };
        /**
         * @description A scoring table. A single G is always worth 50, and a single D is always worth 100.
         *
         *     A five-dice straight is left out if it does not score.
         */
        Scoring: {
            alike: components["schemas"]["Alike"];
            /**
             * @description The points for one of each face, or 0 if that does not score.
             * @example 1500
             */
            one_of_each: number;
            /**
             * @description The points for pairs of three different faces, or 0 if they do not score.
             * @example 750
             */
            three_pairs: number;
            /**
             * @description The points for trios of two different faces, or 0 if they do not score.
             * @example 0
             */
            two_trios: number;
            /**
             * @description The points for four alike and a pair, or 0 if they do not score.
             * @example 750
             */
            four_and_pair: number;
            /**
             * @description The points for five dice that show 1 to 5, or 0 if they do not score.
             * @example 500
             */
            low_straight?: number;
            /**
             * @description The points for five dice that show 2 to 6, or 0 if they do not score.
             * @example 750
             */
            high_straight?: number;
        };
        /** @description The values of the scoring table that differ from the preset's. */
        ScoringRequest: {
            alike?: components["schemas"]["AlikeRequest"] | null;
            /**
             * @description The points for one of each face, or 0 if that does not score.
             * @example 1500
             */
            one_of_each?: number | null;
            /**
             * @description The points for pairs of three different faces, or 0 if they do not score.
             * @example 750
             */
            three_pairs?: number | null;
            /**
             * @description The points for trios of two different faces, or 0 if they do not score.
             * @example 0
             */
            two_trios?: number | null;
            /**
             * @description The points for four alike and a pair, or 0 if they do not score.
             * @example 750
             */
            four_and_pair?: number | null;
            /**
             * @description The points for five dice that show 1 to 5, or 0 if they do not score.
             * @example 0
             */
            low_straight?: number | null;
            /**
             * @description The points for five dice that show 2 to 6, or 0 if they do not score.
             * @example 0
             */
            high_straight?: number | null;
        };
        /** @description A row of the scoring table. */
        ScoringRow: {
            /**
             * @description The name to show to players.
             * @example Three G
             */
            name: string;
            /**
             * @description An example of dice that score in this way.
             * @example [
             *       "g",
             *       "g",
             *       "g"
             *     ]
             */
            faces: components["schemas"]["Face"][];
            /**
             * @description The points that these dice are worth.
             * @example 500
             */
            points: number;
        };
        /** @description A seat, and who has it. */
        Seat: {
            /**
             * @description The seat's number. Seats count from 0, in playing order.
             * @example 0
             */
            seat: number;
            kind: components["schemas"]["PlayerKind"];
            /**
             * @description The player's name. It is null while the seat is open.
             * @example Ada
             */
            name: string | null;
            /**
             * @description The id that the player has in the app that seated them, such as a chat user's id. It is null if the app sent none.
             * @example discord:80351
             */
            ref: string | null;
            /** @description How well the AI plays, or null if the seat is not an AI's. It is `easy`, `normal` or `optimal`, and a later release may add more values. */
            level: string | null;
            /**
             * @description The id of the account that holds the seat. It is left out if there is none.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            account?: string;
            /** @description This is true while an open seat is reserved for someone. Otherwise it is left out. */
            reserved?: boolean;
            reserved_for?: components["schemas"]["Reservation"];
        };
        /** @description A token that lets you move for one seat. Save it, because you cannot fetch it later. */
        SeatToken: {
            /**
             * @description The seat that the token is for.
             * @example 0
             */
            seat: number;
            /** @description Send this with each move, as `Authorization: Bearer <token>`. */
            token: string;
        };
        /** @description Dice that may be set aside. Other positions that show the same faces are legal too. */
        SetAsideOption: {
            /**
             * @description The positions of these dice in the roll, counted from 0.
             * @example [
             *       0,
             *       2
             *     ]
             */
            positions: number[];
            /**
             * @description The points that these dice are worth.
             * @example 150
             */
            points: number;
            /**
             * @description The number of dice that would be left to roll. It is 6 if all the dice would be set aside, because the player may then roll all six again (a hot roll).
             * @example 1
             */
            dice_left: number;
            /** @description Whether the player could bank after setting these dice aside. */
            can_bank: boolean;
            /**
             * @description The faces of these dice.
             * @example [
             *       "g",
             *       "d"
             *     ]
             */
            faces: components["schemas"]["Face"][];
        };
        /** @description A move that sets dice aside, without rolling or banking yet. */
        SetAsideRequest: {
            /** @description The version of the game that you last saw. If the game has changed since, the request is refused with `stale_version`. A `turn_extended` event does not count as a change. */
            expected_version?: number | null;
            /**
             * @description The positions in `turn.roll` of the dice to keep, counted from 0. `turn.options` lists the legal choices.
             * @example [
             *       0,
             *       2
             *     ]
             */
            positions: number[];
            /** @description The seat that you act for. It is required if you send the key of an account that holds several seats in the game. */
            seat?: number | null;
        };
        /** @description Where to send your notices, and how to sign them. */
        SetWebhookRequest: {
            /**
             * @description The URL to post each notice to. The operator must have listed its host in `GREED_WEBHOOK_HOSTS`. It must use HTTPS, unless the host is on loopback.
             * @example https://bot.example.com/greed
             */
            url: string;
            /** @description The secret that signs each request: `whsec_` and then 24 to 64 random bytes in base64, with its `=` padding. No reply shows it. */
            secret: string;
            /** @description Send the notices after this number. If you leave it out, a new webhook starts after your latest notice, and an existing one goes on from where it is. */
            after?: number | null;
        };
        /** @description The results of one player: an account, one of an account's users, or an AI level. */
        Standing: {
            /**
             * @description The id of the player's account. It is null for an AI, for a deleted account, and in a table that is read with a game's id.
             * @example b41e9a07c35d4f28a6e1d09c7f52b383
             */
            account: string | null;
            /** @description The account's own id for this user. It is null if the account played as itself, and whenever `account` is null. */
            ref: string | null;
            /**
             * @description The account's present name, or the name that a league's host gave it. A `ref` or a guest has the name that they last used. It is null for an AI and a deleted account.
             * @example Ada
             */
            name: string | null;
            /** @description The AI's level. It is null for a human. */
            level: string | null;
            /**
             * @description The number of games played. A game in which an AI level had two seats counts once for that level.
             * @example 12
             */
            games: number;
            /**
             * @description The number of games won.
             * @example 7
             */
            wins: number;
            /**
             * @description The number of wins that the player's decisions would have earned with average dice.
             * @example 5.81
             */
            expected_wins: number;
            /**
             * @description The wins that the dice added or took away. It equals `wins - expected_wins`.
             * @example 1.19
             */
            luck: number;
            /**
             * @description The average chance of winning that the player gave away in a game. A game counts if the player made at least five decisions in it, or resigned. It is null if no game counts.
             * @example 0.042
             */
            mistakes: number | null;
            /**
             * @description The 95% margin of error of `mistakes`. It is null while the row is `provisional`.
             * @example 0.015
             */
            mistakes_margin: number | null;
            /** @description Whether fewer than five games count toward `mistakes`. */
            provisional: boolean;
            /**
             * @description The name to show. It is `name`, with a number added if an older row on this page has that name, as in `Ada (2)`. It is null if `name` is.
             * @example Ada
             */
            display_name: string | null;
            /**
             * @description The lower end of the 95% confidence interval of `wins / games`. If two players' intervals overlap, their wins do not show who is better.
             * @example 0.32
             */
            win_rate_low: number;
            /**
             * @description The upper end of the 95% confidence interval of `wins / games`. If two players' intervals overlap, their wins do not show who is better.
             * @example 0.807
             */
            win_rate_high: number;
            /**
             * @description Up to five other names under which this row's games were played, latest first. An account's former names are not among them. It is left out if there are none.
             * @example [
             *       "Ada L"
             *     ]
             */
            other_names?: string[];
            /**
             * @description How many of this row's games you won, playing as yourself and not as a `ref`. It is left out of a table that is read with a game's id, and of a row that has games from before release 1.3.
             * @example 4
             */
            your_wins?: number;
        };
        /** @description A page of standings. */
        StandingPage: {
            /** @description The players, in the `order` that you asked for. By default the lowest `mistakes` comes first, and provisional rows come last. */
            standings: components["schemas"]["Standing"][];
            /** @description Send this as `cursor` to get the next page. It is null on the last page. */
            next_cursor: string | null;
        };
        /** @description The totals from which a game started, and the seat that played first. */
        Start: {
            /**
             * @description The starting total of each seat, in playing order.
             * @example [
             *       1250,
             *       900
             *     ]
             */
            scores: number[];
            /**
             * @description The seat that played first.
             * @example 1
             */
            seat: number;
        };
        /** @description The totals and the seat from which to start. Such a game counts in no standings. */
        StartRequest: {
            /**
             * @description The total of each seat, in playing order. Each must be below the target. By default they are all 0.
             * @example [
             *       1250,
             *       900
             *     ]
             */
            scores?: number[] | null;
            /** @description The seat that plays first. The default is 0. */
            seat?: number | null;
        };
        /** @description A person's step, which one undo takes back together with everything that followed it. */
        Step: {
            /**
             * @description What the person did. It is `roll`, `set_aside`, `bank`, `record` or `correct`, and a later release may add more values.
             * @example bank
             */
            kind: string;
            /**
             * @description The seat that made the step.
             * @example 0
             */
            seat: number;
            /**
             * @description The version of the step's first event.
             * @example 6
             */
            version: number;
            /**
             * @description The points that were set aside, banked or recorded. It is 0 for a roll.
             * @example 600
             */
            points: number;
            /**
             * @description The dice that were rolled or set aside. It is empty for the other kinds.
             * @example [
             *       "g",
             *       "r",
             *       "d"
             *     ]
             */
            faces: components["schemas"]["Face"][];
        };
        /** @description A strategy card. `loss` is left out unless it has been measured for these rules. */
        StrategyCard: {
            rules: components["schemas"]["Rules"];
            /** @description Whether the card was made from exact chances. If not, they were estimates. */
            exact: boolean;
            /**
             * @description How to use the tables.
             * @example In each table, use the first row that fits.
             */
            how_to_read: string;
            /**
             * @description The chance of greeding out when rolling one to six dice.
             * @example [
             *       0.667,
             *       0.444,
             *       0.278,
             *       0.157,
             *       0.077,
             *       0.031
             *     ]
             */
            greed_out_chances: number[];
            /** @description The instructions, in the order of a turn. */
            sections: components["schemas"]["CardSection"][];
            loss?: components["schemas"]["CardLoss"];
        };
        /** @description The house rules to make a card for. The default is Greed's own rules. */
        StrategyRequest: {
            rules?: components["schemas"]["RulesRequest"] | null;
        };
        /** @description The turn that is being played. */
        Turn: {
            /**
             * @description The turn's number. Turns count from 1, across all seats.
             * @example 1
             */
            number: number;
            /**
             * @description The seat whose turn it is.
             * @example 0
             */
            seat: number;
            /** @description What the seat must do next. */
            phase: components["schemas"]["TurnPhase"];
            /**
             * @description The points set aside in this turn. They are lost if a roll scores nothing (a greed out).
             * @example 600
             */
            points: number;
            /**
             * @description The number of dice that have not been set aside. Once all six have been, it is 6 again.
             * @example 3
             */
            dice_left: number;
            /** @description Whether the player may bank now, without setting more dice aside. */
            can_bank: boolean;
            /**
             * Format: date-time
             * @description When the turn clock runs out. It is null if the turn has no clock.
             * @example 2026-01-31T18:04:05.123Z
             */
            deadline: string | null;
            /** @description All the dice set aside in this turn, roll by roll, including those before a hot roll. */
            kept: components["schemas"]["KeptDice"][];
            /**
             * @description The dice that were just rolled. It is null unless the phase is `set_aside`.
             * @example [
             *       "g",
             *       "r",
             *       "d"
             *     ]
             */
            roll: components["schemas"]["Face"][] | null;
            /** @description The legal ways to set dice aside from `roll`, with the most points first. Choices that keep the same faces are listed once. */
            options: components["schemas"]["SetAsideOption"][];
            carry?: components["schemas"]["Carry"];
        };
        /** @description A player ended their turn and added its points to their total. */
        TurnBanked: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_banked";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that banked. */
            seat: number;
            /** @description The points of the turn. */
            points: number;
            /** @description The player's new total. */
            score: number;
        };
        /** @description An earlier turn was given new points, and its player's total changed by the difference. */
        TurnCorrected: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_corrected";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat whose turn it was. */
            seat: number;
            /** @description The turn's number, as in its `turn_started`. */
            number: number;
            /** @description The turn's new points. */
            points: number;
            /** @description The player's new total. */
            score: number;
        };
        /** @description The service was down during a turn, so the player got the lost time back. */
        TurnExtended: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_extended";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat whose turn it is. */
            seat: number;
            /**
             * Format: date-time
             * @description When the turn clock runs out. This replaces the earlier deadline.
             */
            deadline: string;
            /**
             * Format: date-time
             * @description The last time before the outage at which the service could take moves.
             */
            gap_from: string;
            /**
             * Format: date-time
             * @description The first time after the outage at which it could take moves again.
             */
            gap_to: string;
        };
        /**
         * @description A turn starts in the phase `roll`. After a roll it is in `set_aside`, until the player keeps some dice. Then it is in `roll_or_bank`.
         * @enum {string}
         */
        TurnPhase: "roll" | "set_aside" | "roll_or_bank";
        /** @description A person entered a turn's result without its dice. `turn_banked` or `greeded_out` follows. */
        TurnRecorded: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_recorded";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat whose turn it was. */
            seat: number;
            /** @description The points that the player banked, or 0 for a greed out. */
            points: number;
        };
        /** @description A player's turn started. */
        TurnStarted: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_started";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat whose turn it is. */
            seat: number;
            /** @description The turn's number. Turns count from 1, across all seats. */
            number: number;
            /**
             * Format: date-time
             * @description When the turn clock runs out. It is null if the turn has no clock.
             */
            deadline: string | null;
        };
        /** @description The turn clock ran out, so the turn is over and its points are lost. */
        TurnTimedOut: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "turn_timed_out";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
            /** @description The seat that ran out of time. */
            seat: number;
            /** @description The points that the player had set aside in the turn. */
            points_lost: number;
        };
        /** @description An event of a type that is newer than this spec. Skip it, but count its version. */
        UnknownEvent: {
            /**
             * @description The event's place in the game's log. Versions count from 1, with no gaps.
             * @example 4
             */
            version: number;
            /**
             * @description The kind of event. (enum property replaced by openapi-typescript)
             * @enum {string}
             */
            type: "UnknownEvent";
            /**
             * Format: date-time
             * @description When the event happened.
             * @example 2026-01-31T18:04:05.123Z
             */
            at: string;
        };
        /** @description Your webhook, and how far it has got. */
        Webhook: {
            /**
             * @description The URL that your notices are posted to.
             * @example https://bot.example.com/greed
             */
            url: string;
            /**
             * @description The notices after this number are still to be sent.
             * @example 7
             */
            delivered: number;
            /**
             * Format: date-time
             * @description When the current run of failed attempts began. It is null if the last one succeeded.
             * @example 2026-01-31T18:04:05.123Z
             */
            failing_since: string | null;
            /** @description Why the last attempt failed, in words for a person. It is null if it succeeded. */
            last_error: string | null;
        };
        /** @description The body of a request to your webhook. */
        WebhookMessage: {
            /**
             * @description The notice's `type`. Answer 2xx to a type that you do not know.
             * @example your_turn
             */
            type: string;
            /**
             * Format: date-time
             * @description The notice's `at`.
             * @example 2026-01-31T18:04:05.123Z
             */
            timestamp: string;
            data: components["schemas"]["Notice"];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Account = components['schemas']['Account'];
export type Advice = components['schemas']['Advice'];
export type Alike = components['schemas']['Alike'];
export type AlikeRequest = components['schemas']['AlikeRequest'];
export type BankRequest = components['schemas']['BankRequest'];
export type CancelRequest = components['schemas']['CancelRequest'];
export type CardConditions = components['schemas']['CardConditions'];
export type CardLoss = components['schemas']['CardLoss'];
export type CardRow = components['schemas']['CardRow'];
export type CardSection = components['schemas']['CardSection'];
export type CarriedOver = components['schemas']['CarriedOver'];
export type Carry = components['schemas']['Carry'];
export type CarryRequest = components['schemas']['CarryRequest'];
export type Combination = components['schemas']['Combination'];
export type CorrectRequest = components['schemas']['CorrectRequest'];
export type CreateAccountRequest = components['schemas']['CreateAccountRequest'];
export type CreateGameRequest = components['schemas']['CreateGameRequest'];
export type CreatedGame = components['schemas']['CreatedGame'];
export type DiceRolled = components['schemas']['DiceRolled'];
export type DiceSetAside = components['schemas']['DiceSetAside'];
export type EmptyRequest = components['schemas']['EmptyRequest'];
export type Event = components['schemas']['Event'];
export type EventPage = components['schemas']['EventPage'];
export type ExplainRequest = components['schemas']['ExplainRequest'];
export type Explanation = components['schemas']['Explanation'];
export type Face = components['schemas']['Face'];
export type FaceInfo = components['schemas']['FaceInfo'];
export type Fairness = components['schemas']['Fairness'];
export type FinalRound = components['schemas']['FinalRound'];
export type FinalRoundRequest = components['schemas']['FinalRoundRequest'];
export type FinalRoundStarted = components['schemas']['FinalRoundStarted'];
export type Game = components['schemas']['Game'];
export type GameCreated = components['schemas']['GameCreated'];
export type GameFinished = components['schemas']['GameFinished'];
export type GamePage = components['schemas']['GamePage'];
export type GameStarted = components['schemas']['GameStarted'];
export type GameStatus = components['schemas']['GameStatus'];
export type GreededOut = components['schemas']['GreededOut'];
export type Health = components['schemas']['Health'];
export type Hint = components['schemas']['Hint'];
export type HouseRule = components['schemas']['HouseRule'];
export type IssuedKey = components['schemas']['IssuedKey'];
export type JoinRequest = components['schemas']['JoinRequest'];
export type JoinedGame = components['schemas']['JoinedGame'];
export type KeptDice = components['schemas']['KeptDice'];
export type Limits = components['schemas']['Limits'];
export type Log = components['schemas']['Log'];
export type MistakeTotal = components['schemas']['MistakeTotal'];
export type MoveRequest = components['schemas']['MoveRequest'];
export type MoveResult = components['schemas']['MoveResult'];
export type MoveUndone = components['schemas']['MoveUndone'];
export type NextStep = components['schemas']['NextStep'];
export type Notice = components['schemas']['Notice'];
export type NoticePage = components['schemas']['NoticePage'];
export type OwnSeats = components['schemas']['OwnSeats'];
export type PenaltyPaid = components['schemas']['PenaltyPaid'];
export type Player = components['schemas']['Player'];
export type PlayerJoined = components['schemas']['PlayerJoined'];
export type PlayerKind = components['schemas']['PlayerKind'];
export type PlayerLeft = components['schemas']['PlayerLeft'];
export type PlayerRequest = components['schemas']['PlayerRequest'];
export type PlayerResigned = components['schemas']['PlayerResigned'];
export type Position = components['schemas']['Position'];
export type Preset = components['schemas']['Preset'];
export type Problem = components['schemas']['Problem'];
export type PublicAccount = components['schemas']['PublicAccount'];
export type RankedMove = components['schemas']['RankedMove'];
export type RecordRequest = components['schemas']['RecordRequest'];
export type RematchRequest = components['schemas']['RematchRequest'];
export type RenameAccountRequest = components['schemas']['RenameAccountRequest'];
export type Replay = components['schemas']['Replay'];
export type Reservation = components['schemas']['Reservation'];
export type RestoredPosition = components['schemas']['RestoredPosition'];
export type Review = components['schemas']['Review'];
export type ReviewAccount = components['schemas']['ReviewAccount'];
export type ReviewDecision = components['schemas']['ReviewDecision'];
export type ReviewMoment = components['schemas']['ReviewMoment'];
export type ReviewPosition = components['schemas']['ReviewPosition'];
export type RollRequest = components['schemas']['RollRequest'];
export type RuleBook = components['schemas']['RuleBook'];
export type Rules = components['schemas']['Rules'];
export type RulesRequest = components['schemas']['RulesRequest'];
export type Ruling = components['schemas']['Ruling'];
export type RulingRequest = components['schemas']['RulingRequest'];
export type Score = components['schemas']['Score'];
export type ScoreRequest = components['schemas']['ScoreRequest'];
export type Scoring = components['schemas']['Scoring'];
export type ScoringRequest = components['schemas']['ScoringRequest'];
export type ScoringRow = components['schemas']['ScoringRow'];
export type Seat = components['schemas']['Seat'];
export type SeatToken = components['schemas']['SeatToken'];
export type SetAsideOption = components['schemas']['SetAsideOption'];
export type SetAsideRequest = components['schemas']['SetAsideRequest'];
export type SetWebhookRequest = components['schemas']['SetWebhookRequest'];
export type Standing = components['schemas']['Standing'];
export type StandingPage = components['schemas']['StandingPage'];
export type Start = components['schemas']['Start'];
export type StartRequest = components['schemas']['StartRequest'];
export type Step = components['schemas']['Step'];
export type StrategyCard = components['schemas']['StrategyCard'];
export type StrategyRequest = components['schemas']['StrategyRequest'];
export type Turn = components['schemas']['Turn'];
export type TurnBanked = components['schemas']['TurnBanked'];
export type TurnCorrected = components['schemas']['TurnCorrected'];
export type TurnExtended = components['schemas']['TurnExtended'];
export type TurnPhase = components['schemas']['TurnPhase'];
export type TurnRecorded = components['schemas']['TurnRecorded'];
export type TurnStarted = components['schemas']['TurnStarted'];
export type TurnTimedOut = components['schemas']['TurnTimedOut'];
export type UnknownEvent = components['schemas']['UnknownEvent'];
export type Webhook = components['schemas']['Webhook'];
export type WebhookMessage = components['schemas']['WebhookMessage'];
export type $defs = Record<string, never>;
export interface operations {
    listGames: {
        parameters: {
            query?: {
                /** @description List only the games with this status. */
                status?: components["schemas"]["GameStatus"];
                /** @description The maximum number of games to return. */
                limit?: number;
                /** @description To get the next page, send the `next_cursor` of the previous one. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    createGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Send a new random (version 4) UUID. For 24 hours, the same request with the same UUID gets the first reply, including its credentials, so keep the UUID secret. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "players": [
                 *         {
                 *           "kind": "human",
                 *           "name": "Ada"
                 *         },
                 *         {
                 *           "kind": "ai"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["CreateGameRequest"];
            };
        };
        responses: never;
    };
    getGame: {
        parameters: {
            query?: {
                /** @description Return the game as it was just after the event with this version. */
                version?: number;
                /** @description While it is an AI's turn, wait up to this many seconds before replying. */
                wait?: number;
                /** @description With `wait`, keep waiting until it is this seat's turn, this seat has resigned, or the game is over. */
                seat?: number;
            };
            header?: {
                /** @description The `ETag` of an earlier reply. If the game has not changed since, the reply is a 304 with no body. */
                "If-None-Match"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    joinGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Send a new random (version 4) UUID. For 24 hours, the same request with the same UUID gets the first reply, including its credentials, so keep the UUID secret. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Grace",
                 *       "invite": "invite_..."
                 *     }
                 */
                "application/json": components["schemas"]["JoinRequest"];
            };
        };
        responses: never;
    };
    getOwnSeats: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    cancelGame: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["CancelRequest"];
            };
        };
        responses: never;
    };
    getRematch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    rematch: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Send a new random (version 4) UUID. For 24 hours, the same request with the same UUID gets the first reply, including its credentials, so keep the UUID secret. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["RematchRequest"];
            };
        };
        responses: never;
    };
    roll: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["RollRequest"];
            };
        };
        responses: never;
    };
    setAside: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "positions": [
                 *         0,
                 *         1,
                 *         3,
                 *         4
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["SetAsideRequest"];
            };
        };
        responses: never;
    };
    bank: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["BankRequest"];
            };
        };
        responses: never;
    };
    resign: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["MoveRequest"];
            };
        };
        responses: never;
    };
    recordTurn: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "points": 450
                 *     }
                 */
                "application/json": components["schemas"]["RecordRequest"];
            };
        };
        responses: never;
    };
    undo: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "expected_version": 6
                 *     }
                 */
                "application/json": components["schemas"]["MoveRequest"];
            };
        };
        responses: never;
    };
    correctTurn: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Choose any text that this seat has not used before. For 24 hours, the same request with the same key gets the first reply and changes nothing. */
                "Idempotency-Key"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "turn": 3,
                 *       "points": 600
                 *     }
                 */
                "application/json": components["schemas"]["CorrectRequest"];
            };
        };
        responses: never;
    };
    createAccount: {
        parameters: {
            query?: never;
            header?: {
                /** @description This makes the request safe to retry. Send a new random (version 4) UUID. For 24 hours, the same request with the same UUID gets the first reply, including its credentials, so keep the UUID secret. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Ada"
                 *     }
                 */
                "application/json": components["schemas"]["CreateAccountRequest"];
            };
        };
        responses: never;
    };
    getPublicAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The account's id.
                 * @example b41e9a07c35d4f28a6e1d09c7f52b383
                 */
                account_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    deleteAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    renameAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Ada"
                 *     }
                 */
                "application/json": components["schemas"]["RenameAccountRequest"];
            };
        };
        responses: never;
    };
    replaceKey: {
        parameters: {
            query?: never;
            header: {
                /** @description Send a new random (version 4) UUID. If the reply is lost, you have 24 hours to repeat the request with the old account key and the same UUID, and get the new key again. */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": components["schemas"]["EmptyRequest"];
            };
        };
        responses: never;
    };
    listAccountGames: {
        parameters: {
            query?: {
                /** @description List only the games with this status. */
                status?: components["schemas"]["GameStatus"];
                /** @description The maximum number of games to return. */
                limit?: number;
                /** @description To get the next page, send the `next_cursor` of the previous one. */
                cursor?: string;
                /** @description List only the games in which your user with this `ref` has a seat, or is invited to take one. */
                ref?: string;
                /** @description If true, list only the games in which it is your turn. If false, list only the others. */
                on_turn?: boolean;
                /** @description If true, list the games that you are challenged to join, instead of those that you host or play in. */
                asked?: boolean;
                /** @description If true, list the unfinished games before the finished ones. */
                live_first?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    listNotices: {
        parameters: {
            query?: {
                /** @description Return the notices after this number. If you leave it out, the list starts at the oldest notice. */
                after?: number;
                /** @description The maximum number of notices to return. */
                limit?: number;
                /** @description If there is no new notice yet, wait up to this many seconds for one. */
                wait?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    listStandings: {
        parameters: {
            query?: {
                /** @description Count only the games in which your user with this `ref` had a seat. */
                ref?: string;
                /** @description Count the games with this scoring table: `greed`, `farkle` or `other`. They are counted separately, because mistakes under different scoring cannot be compared. The default is `greed` or, with `league`, the scoring of that league's latest game. */
                scoring?: string;
                /** @description The maximum number of rows to return. */
                limit?: number;
                /** @description To get the next page, send the `next_cursor` of the previous one. */
                cursor?: string;
                /** @description Count only the games that you hosted with this `league` label. It has 1 to 40 characters. */
                league?: string;
                /** @description How to sort a league: by `mistakes`, with the lowest first and provisional rows last, or by `wins`, with the most first. */
                order?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    listLeagueStandings: {
        parameters: {
            query?: {
                /** @description How to sort a league: by `mistakes`, with the lowest first and provisional rows last, or by `wins`, with the most first. */
                order?: string;
                /** @description The maximum number of rows to return. */
                limit?: number;
                /** @description To get the next page, send the `next_cursor` of the previous one. */
                cursor?: string;
            };
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getRuling: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    setRuling: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "winner": 1
                 *     }
                 */
                "application/json": components["schemas"]["RulingRequest"];
            };
        };
        responses: never;
    };
    deleteRuling: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    setWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "url": "https://bot.example.com/greed",
                 *       "secret": "whsec_UmVwbGFjZSB0aGlzIHdpdGggcmFuZG9tIGJ5dGVzLi4="
                 *     }
                 */
                "application/json": components["schemas"]["SetWebhookRequest"];
            };
        };
        responses: never;
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Return the events after this version. */
                after?: number;
                /** @description The maximum number of events to return. */
                limit?: number;
                /** @description If there is no new event yet, wait up to this many seconds for one. */
                wait?: number;
                /** @description If true, also return the game just after each event, so that you need no code to apply events. A page then has at most 250 events. */
                states?: boolean;
            };
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    streamEvents: {
        parameters: {
            query?: {
                /** @description Send the events after this version. The `lastEventId` that an EventSource polyfill adds when it reconnects is accepted too, and overrides this. */
                after?: number;
            };
            header?: {
                /** @description The version of the last event that you received. The stream continues after it, and `after` is ignored. */
                "Last-Event-ID"?: string;
            };
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getLog: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    replayLog: {
        parameters: {
            query?: {
                /** @description If true, also return the game just after each event, for up to 2000 events. */
                states?: boolean;
                /** @description With `states`, leave out the states up to this version. */
                after?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "format": "greed-log/1",
                 *       "events": [
                 *         {
                 *           "version": 1,
                 *           "type": "game_created",
                 *           "at": "2026-01-31T18:04:05.123Z",
                 *           "game_id": "7d3f0c52a1b94e68b0c4d2e9f1a6573c",
                 *           "players": [
                 *             {
                 *               "seat": 0,
                 *               "kind": "human",
                 *               "name": "Ada",
                 *               "ref": null,
                 *               "level": null
                 *             },
                 *             {
                 *               "seat": 1,
                 *               "kind": "ai",
                 *               "name": "Claude",
                 *               "ref": null,
                 *               "level": "optimal"
                 *             }
                 *           ],
                 *           "rules": {
                 *             "target": 5000,
                 *             "opening_score": 0,
                 *             "minimum_bank": 0,
                 *             "spare_dice": true
                 *           },
                 *           "turn_seconds": null,
                 *           "public": false,
                 *           "commitment": "bb824020cf29e53ad9364e69355e38ab7010d3f6c37a3042f67cfd9a2843c037",
                 *           "seeded": false
                 *         },
                 *         {
                 *           "version": 2,
                 *           "type": "game_started",
                 *           "at": "2026-01-31T18:04:05.123Z"
                 *         },
                 *         {
                 *           "version": 3,
                 *           "type": "turn_started",
                 *           "at": "2026-01-31T18:04:05.123Z",
                 *           "seat": 0,
                 *           "number": 1,
                 *           "deadline": null
                 *         },
                 *         {
                 *           "version": 4,
                 *           "type": "dice_rolled",
                 *           "at": "2026-01-31T18:04:07.623Z",
                 *           "seat": 0,
                 *           "faces": [
                 *             "dollar",
                 *             "dollar",
                 *             "r",
                 *             "dollar",
                 *             "d",
                 *             "e_blue"
                 *           ],
                 *           "hot": false,
                 *           "nonce": ""
                 *         },
                 *         {
                 *           "version": 5,
                 *           "type": "dice_set_aside",
                 *           "at": "2026-01-31T18:04:10.123Z",
                 *           "seat": 0,
                 *           "positions": [
                 *             0,
                 *             1,
                 *             3,
                 *             4
                 *           ],
                 *           "faces": [
                 *             "dollar",
                 *             "dollar",
                 *             "dollar",
                 *             "d"
                 *           ],
                 *           "points": 700,
                 *           "turn_points": 700
                 *         },
                 *         {
                 *           "version": 6,
                 *           "type": "turn_banked",
                 *           "at": "2026-01-31T18:04:12.623Z",
                 *           "seat": 0,
                 *           "points": 700,
                 *           "score": 700
                 *         },
                 *         {
                 *           "version": 7,
                 *           "type": "turn_started",
                 *           "at": "2026-01-31T18:04:12.623Z",
                 *           "seat": 1,
                 *           "number": 2,
                 *           "deadline": null
                 *         },
                 *         {
                 *           "version": 8,
                 *           "type": "player_resigned",
                 *           "at": "2026-01-31T18:04:15.123Z",
                 *           "seat": 0,
                 *           "reason": "resigned",
                 *           "points_lost": 0
                 *         },
                 *         {
                 *           "version": 9,
                 *           "type": "game_finished",
                 *           "at": "2026-01-31T18:04:15.123Z",
                 *           "winner": 1,
                 *           "scores": [
                 *             700,
                 *             0
                 *           ],
                 *           "reason": "last_player",
                 *           "secret": "99a563ab2f6e21e96998f9fddd2a2bab82b70ac019579502b8d7fc0032ff62bb"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Log"];
            };
        };
        responses: never;
    };
    getAdvice: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "scores": [
                 *         4000,
                 *         4800
                 *       ],
                 *       "seat": 0,
                 *       "turn_points": 900,
                 *       "roll": [
                 *         "g",
                 *         "r",
                 *         "d"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["Position"];
            };
        };
        responses: never;
    };
    getHint: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getReview: {
        parameters: {
            query?: {
                /** @description If the review is not ready yet, wait up to this many seconds for it. */
                wait?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The game's id. Anyone who knows it can watch the game.
                 * @example 7d3f0c52a1b94e68b0c4d2e9f1a6573c
                 */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getStrategy: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "rules": {
                 *         "preset": "farkle"
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["StrategyRequest"];
            };
        };
        responses: never;
    };
    getRules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    explainRules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The body is optional. Sending none, `null` or `{}` means the same. */
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "rules": {
                 *         "preset": "farkle"
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["ExplainRequest"];
            };
        };
        responses: never;
    };
    scoreDice: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "faces": [
                 *         "g",
                 *         "r",
                 *         "r",
                 *         "r",
                 *         "d",
                 *         "e_blue"
                 *       ]
                 *     }
                 */
                "application/json": components["schemas"]["ScoreRequest"];
            };
        };
        responses: never;
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: never;
    };
    receiveNotice: {
        parameters: {
            query?: never;
            header: {
                /** @description The message's id. It is the same in every attempt, so use it to skip repeats. */
                "webhook-id": string;
                /** @description The time of this attempt, in seconds since 1970. */
                "webhook-timestamp": string;
                /** @description `v1,` and then the HMAC-SHA256 of `id.timestamp.body` in base64. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookMessage"];
            };
        };
        responses: {
            /** @description Any 2xx means delivered. Any other status but 410 is retried. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Turn the webhook off. */
            410: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
