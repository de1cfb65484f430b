<Relationships><Relationship Type="/3dmodel" Target="/a"/></Relationships>
<model unit="inch"><resources>
<object id="1" name="Fin" type="model"><mesh>
<vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="2"/></vertices>
<triangles><triangle v1="0" v2="1" v3="2"/></triangles></mesh></object>
<object id="2"><components><component objectid="1" p:path="/b" transform="1 0 0 0 1 0 0 0 1 5 0 0"/></components></object>
</resources><build><item objectid="2"/><item objectid="1"/></build></model>
