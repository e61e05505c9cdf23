openapi: 3.1.0
info:
  title: sliderace
  version: "1"
  description: The HTTP routes. api.md explains them, and lists the pages. Later releases add routes and fields.
  license: { name: MIT, identifier: MIT }
paths:
  /api/rooms:
    parameters: [{ $ref: "#/components/parameters/lang" }]
    post:
      summary: Create a room
      security: [{}, { hostKey: [] }]
      requestBody:
        content:
          application/json:
            schema: { $ref: "messages.schema.json#/$defs/settingsChange" }
      responses:
        "201":
          description: The new room
          content:
            application/json:
              schema:
                type: object
                required: [code, hostToken, url]
                properties: { code: { type: string }, hostToken: { type: string }, url: { type: string } }
        default: { $ref: "#/components/responses/refusal" }
  /api/challenges:
    parameters: [{ $ref: "#/components/parameters/lang" }]
    post:
      summary: Create a room that is open for 14 days, with the sender's run in it
      security: [{}, { hostKey: [] }]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              description: Either a solo solve, or `room`, `round` and `token`.
              properties:
                name: { type: string }
                seed: { type: string }
                width: { type: integer }
                height: { type: integer }
                style: { enum: [uniform, swaps] }
                depth: { type: integer }
                rush: { type: boolean }
                limitSeconds: { type: integer }
                letters: { $ref: "messages.schema.json#/$defs/letters" }
                at: { type: array, items: { type: number } }
                hints: { type: integer }
                room: { type: string }
                round: { type: integer }
                token: { type: string }
                language: { type: string }
      responses:
        "201":
          description: The new room, and the token of the sender's seat
          content:
            application/json:
              schema:
                type: object
                required: [code, hostToken, url, token]
                properties: { code: { type: string }, hostToken: { type: string }, url: { type: string }, token: { type: string } }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: The snapshot that a spectator may see
      responses:
        "200":
          description: The room, with every racer
          content:
            application/json:
              schema: { $ref: "messages.schema.json#/$defs/snapshot" }
        default: { $ref: "#/components/responses/refusal" }
    delete:
      summary: Delete the room and all its data
      security: [{ hostToken: [] }]
      responses:
        "204": { description: The room is gone }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/results:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: Every finished round, and the standings
      security: [{ hostToken: [] }]
      parameters:
        - { name: format, in: query, schema: { enum: [json, csv, xlsx], default: json } }
        - { name: lesson, in: query, description: A number or "present", schema: { type: string } }
      responses:
        "200":
          description: The results
          content:
            application/json:
              schema: { $ref: "#/components/schemas/results" }
            text/csv: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/term:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: Each pupil's progress over all lessons, or with a seat's token that pupil's own
      security: [{ hostToken: [] }, { seatToken: [] }]
      responses:
        "200":
          description: The term
          content:
            application/json:
              schema: { $ref: "#/components/schemas/term" }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/cards:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: The pupils' cards
      parameters: [{ name: qr, in: query, schema: { type: boolean } }]
      security: [{ hostToken: [] }]
      responses:
        "200":
          description: The cards, in the class list's order
          content:
            application/json:
              schema:
                type: object
                required: [cards]
                properties:
                  cards:
                    type: array
                    items:
                      type: object
                      required: [pupil, name, card, url]
                      properties: { pupil: { type: integer }, name: { type: string }, card: { type: string }, url: { type: string }, qr: { type: string } }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/host-token:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    post:
      summary: Replace the host's token
      security: [{ hostToken: [] }]
      responses:
        "200":
          description: The new token
          content:
            application/json:
              schema: { type: object, required: [hostToken], properties: { hostToken: { type: string } } }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/roster:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    put:
      summary: Replace the class list
      parameters:
        - $ref: "#/components/parameters/charset"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/keep"
        - $ref: "#/components/parameters/skip"
      security: [{ hostToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/classList" }
      responses:
        "200": { $ref: "#/components/responses/names" }
        default: { $ref: "#/components/responses/refusal" }
    delete:
      summary: Forget the class list
      security: [{ hostToken: [] }]
      responses:
        "204": { description: The room has no class list }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/roster/preview:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    post:
      summary: Read a class list without storing it
      parameters:
        - $ref: "#/components/parameters/charset"
        - $ref: "#/components/parameters/columns"
        - $ref: "#/components/parameters/keep"
        - $ref: "#/components/parameters/skip"
        - { name: partial, in: query, description: Answer 200 with problem and table for a list that would be refused, schema: { type: boolean } }
      security: [{ hostToken: [] }]
      requestBody: { $ref: "#/components/requestBodies/classList" }
      responses:
        "200":
          description: The names, or with partial the problem, and the file as a table
          content:
            application/json:
              schema:
                type: object
                required: [table]
                properties:
                  names: { $ref: "#/components/schemas/names" }
                  problem: { $ref: "#/components/schemas/refusal" }
                  table: { $ref: "#/components/schemas/fileTable" }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/rounds/{round}:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/round" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: A finished round, with every move
      security: [{}, { hostToken: [] }]
      responses:
        "200":
          description: The round's record
          content:
            application/json:
              schema: { $ref: "#/components/schemas/record" }
        default: { $ref: "#/components/responses/refusal" }
  /api/rooms/{code}/rounds/{round}/par:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/round" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: A finished round's shortest solution
      security: [{}, { hostToken: [] }]
      responses:
        "200": { $ref: "#/components/responses/par" }
        default: { $ref: "#/components/responses/refusal" }
  /api/par:
    parameters: [{ $ref: "#/components/parameters/lang" }]
    post:
      summary: The shortest solution of a board that the caller has solved
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [width, height, tiles, letters]
              properties:
                width: { type: integer, minimum: 2, maximum: 10 }
                height: { type: integer, minimum: 2, maximum: 10 }
                tiles: { $ref: "messages.schema.json#/$defs/tiles" }
                letters: { $ref: "messages.schema.json#/$defs/letters" }
      responses:
        "200": { $ref: "#/components/responses/par" }
        default: { $ref: "#/components/responses/refusal" }
  /api/hint:
    parameters: [{ $ref: "#/components/parameters/lang" }]
    get:
      summary: The taught method's next step for a board
      parameters: [{ name: board, in: query, required: true, schema: { type: string, maxLength: 1000 } }]
      responses:
        "200":
          description: The hint
          content:
            application/json:
              schema: { $ref: "messages.schema.json#/$defs/hint" }
        default: { $ref: "#/components/responses/refusal" }
  /r/{code}/qr.svg:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: The QR code of a link to the room
      parameters: [{ name: link, in: query, schema: { type: string } }]
      responses:
        "200": { description: The picture, content: { image/svg+xml: {} } }
        default: { $ref: "#/components/responses/refusal" }
  /ws/{code}:
    parameters: [{ $ref: "#/components/parameters/code" }, { $ref: "#/components/parameters/lang" }]
    get:
      summary: The WebSocket, whose frames are in messages.schema.json
      responses:
        "101": { description: The socket is open }
        default: { $ref: "#/components/responses/refusal" }
  /healthz:
    get:
      summary: The process is alive
      responses:
        "200": { $ref: "#/components/responses/status" }
  /readyz:
    get:
      summary: The instance is able to serve
      responses:
        "200": { $ref: "#/components/responses/status" }
        "503": { $ref: "#/components/responses/refusal" }
  /metrics:
    get:
      summary: Prometheus metrics, unless --metrics-addr has moved them
      responses:
        "200": { description: The metrics, content: { text/plain: {} } }
        "404": { description: They are on another port, content: { text/html: {} } }
        default: { $ref: "#/components/responses/refusal" }
components:
  securitySchemes:
    hostToken: { type: http, scheme: bearer, description: The token that creating the room gave }
    seatToken: { type: http, scheme: bearer, description: The token of a racer's welcome }
    hostKey: { type: http, scheme: bearer, description: The server's --host-key }
  parameters:
    code: { name: code, in: path, required: true, schema: { type: string } }
    round: { name: round, in: path, required: true, schema: { type: integer, minimum: 1 } }
    lang: { name: lang, in: query, description: "The language of a refusal's message, and of an export", schema: { type: string, default: en } }
    charset: { name: charset, in: query, description: The encoding of a class list, schema: { type: string } }
    columns: { name: columns, in: query, explode: false, description: The parts of a name in spoken order, schema: { type: array, maxItems: 8, items: { type: integer, minimum: 1, maximum: 256 } } }
    keep: { name: keep, in: query, explode: false, description: Rows that are pupils, schema: { type: array, maxItems: 5000, items: { type: integer, minimum: 1 } } }
    skip: { name: skip, in: query, explode: false, description: Rows that are no pupils, schema: { type: array, maxItems: 5000, items: { type: integer, minimum: 1 } } }
  requestBodies:
    classList:
      description: Text, CSV or xlsx, as its program saved it
      required: true
      content: { "*/*": {} }
  responses:
    refusal:
      description: Why the request was refused
      content:
        application/json:
          schema: { $ref: "#/components/schemas/refusal" }
    names:
      description: The names, in the file's order
      content:
        application/json:
          schema:
            type: object
            required: [names]
            properties: { names: { $ref: "#/components/schemas/names" } }
    par:
      description: What is known so far
      content:
        application/json:
          schema:
            type: object
            required: [state]
            properties:
              state: { enum: [searching, found, none] }
              moves: { type: integer }
              letters: { $ref: "messages.schema.json#/$defs/letters" }
    status:
      description: All is well
      content:
        application/json:
          schema: { type: object, required: [status], properties: { status: { type: string } } }
  schemas:
    refusal:
      type: object
      required: [code, message]
      properties:
        code: { $ref: "messages.schema.json#/$defs/errorCode" }
        message: { type: string }
        phrase: { $ref: "messages.schema.json#/$defs/phrase" }
    names: { type: array, items: { type: string } }
    fileTable:
      type: object
      required: [columns, rows]
      properties:
        charset: { type: string }
        columns: { type: array, items: { type: integer } }
        columnsUnsure: { type: boolean }
        moreRows: { type: integer }
        rows:
          type: array
          items:
            type: object
            required: [row, cells]
            properties:
              row: { type: integer }
              cells: { type: array, items: { type: string } }
              name: { type: string }
              leftOut: { enum: [header, title, note, total, role, testPupil, noName, otherTable, chosen] }
              unsure: { enum: [header, shape, role, twice, badName] }
    roundResults: { type: array, items: { $ref: "messages.schema.json#/$defs/result" } }
    results:
      type: object
      required: [code, standingsBy, rounds, standings, absent]
      properties:
        code: { type: string }
        standingsBy: { enum: [points, time, ao5] }
        match: { $ref: "messages.schema.json#/$defs/header/properties/match" }
        champion: { type: integer }
        teams: { $ref: "messages.schema.json#/$defs/teams" }
        absent: { $ref: "#/components/schemas/names" }
        missing: { type: array, items: { type: integer } }
        rounds:
          type: array
          items:
            type: object
            required: [round, seed, width, height, tiles, limitSeconds, winBy, startedAt, results, absent]
            properties:
              round: { type: integer }
              lesson: { type: integer }
              seed: { type: string }
              width: { type: integer }
              height: { type: integer }
              tiles: { $ref: "messages.schema.json#/$defs/tiles" }
              limitSeconds: { type: integer }
              winBy: { $ref: "messages.schema.json#/$defs/winBy" }
              startedAt: { type: string, format: date-time }
              closedAt: { type: string, format: date-time, description: Only an open round has it. }
              results: { $ref: "#/components/schemas/roundResults" }
              absent: { $ref: "#/components/schemas/names" }
              voided: { type: boolean }
              goal: { type: integer }
              together: { type: integer }
              depth: { type: integer }
              rush: { type: boolean }
              boards: { $ref: "messages.schema.json#/$defs/boards" }
        title: { type: string }
        expiresAt: { type: string, format: date-time }
        lessons: { $ref: "#/components/schemas/lessons" }
        standings: { $ref: "#/components/schemas/standings" }
        term: { $ref: "#/components/schemas/standings" }
    standings:
      type: array
      items:
        type: object
        required: [racer, name, place, points, totalMs]
        properties:
          racer: { type: integer }
          name: { type: string }
          place: { type: integer }
          points: { type: integer }
          totalMs: { type: integer }
          bot: { type: boolean }
          person: { type: string }
          team: { type: integer }
          wins: { type: integer }
          averageMs: { type: integer }
    lessons:
      type: array
      items:
        type: object
        required: [lesson, firstRound, startedAt]
        properties:
          lesson: { type: integer }
          firstRound: { type: integer }
          homeworkOnly: { type: boolean }
          startedAt: { type: string, format: date-time }
    term:
      type: object
      required: [lessons, kinds, pupils]
      properties:
        lessons: { $ref: "#/components/schemas/lessons" }
        homework:
          type: array
          items:
            type: object
            required: [round, lesson, startedAt, closedAt]
            properties:
              round: { type: integer }
              lesson: { type: integer }
              startedAt: { type: string, format: date-time }
              closedAt: { type: string, format: date-time }
        kinds:
          type: array
          items:
            type: object
            required: [width, height, measure]
            properties:
              width: { type: integer }
              height: { type: integer }
              limitSeconds: { type: integer }
              depth: { type: integer }
              rush: { type: boolean }
              open: { type: boolean }
              measure: { enum: [boards, ms, moves] }
        pupils:
          type: array
          items:
            type: object
            required: [name, points, totalMs, lessons, series]
            properties:
              racer: { type: integer }
              name: { type: string }
              place: { type: integer }
              points: { type: integer }
              totalMs: { type: integer }
              improvement: { type: integer }
              lessons:
                type: array
                items:
                  type: object
                  required: [lesson, points, solved]
                  properties: { lesson: { type: integer }, points: { type: integer }, solved: { type: integer } }
              homework:
                type: array
                items:
                  type: object
                  required: [round, points, solved]
                  properties: { round: { type: integer }, points: { type: integer }, solved: { type: integer } }
              series:
                type: array
                items:
                  type: object
                  required: [kind, values]
                  properties:
                    kind: { type: integer }
                    values:
                      type: array
                      items:
                        type: object
                        required: [lesson, value]
                        properties: { lesson: { type: integer }, value: { type: integer } }
    record:
      type: object
      required: [version, round, seed, width, height, tiles, limitSeconds, winBy, startedAt, durationMs, results]
      properties:
        version: { const: 1 }
        round: { type: integer }
        seed: { type: string }
        width: { type: integer }
        height: { type: integer }
        tiles: { $ref: "messages.schema.json#/$defs/tiles" }
        limitSeconds: { type: integer }
        winBy: { $ref: "messages.schema.json#/$defs/winBy" }
        startedAt: { type: string, format: date-time }
        closedAt: { type: string, format: date-time }
        goal: { type: integer }
        together: { type: integer }
        durationMs: { type: integer }
        lessonStarts: { type: array, items: { type: integer }, description: "For each lesson, how many rounds came before it. Absent during the first." }
        depth: { type: integer }
        rush: { type: boolean }
        boards: { $ref: "messages.schema.json#/$defs/boards" }
        results: { $ref: "#/components/schemas/roundResults" }
        runs:
          type: array
          items:
            type: object
            required: [racer, letters, at]
            properties:
              racer: { type: integer }
              letters: { $ref: "messages.schema.json#/$defs/letters" }
              at: { type: array, items: { type: integer } }
              tiles: { $ref: "messages.schema.json#/$defs/tiles" }
